package dev.kagari.acceptance.generated;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Lays out the choices and gathers of one knot as ink's compiler does. Depths count from 1. */
final class InkWeave {
    private static final class Level {
        final InkContainer root = new InkContainer();
        final List<InkContainer> looseEnds = new ArrayList<>();
        InkContainer section = root;
        InkContainer receiver = root;
        int choices;
        int gathers;
        boolean sectionHasChoice;
    }

    private final Deque<Level> levels = new ArrayDeque<>(List.of(new Level()));

    void add(List<Object> content) {
        levels.element().receiver.content.addAll(content);
    }

    void addChoice(int depth, List<Object> offer, InkContainer body) {
        Level level = levelAt(depth);
        level.section.content.addAll(offer);
        level.section.with(body.named("c-" + level.choices++));
        level.looseEnds.add(body);
        level.receiver = body;
        level.sectionHasChoice = true;
    }

    void addGather(int depth, InkContainer gather) {
        Level level = levelAt(depth);
        if (gather.name.isEmpty()) {
            gather.named("g-" + level.gathers++);
        }
        if (level.sectionHasChoice) {
            level.root.with(gather);
        } else {
            level.section.add(gather);
        }
        level.looseEnds.forEach(end -> end.add(new InkContainer.Reference("->", gather)));
        level.looseEnds.clear();
        level.section = gather;
        level.receiver = gather;
        level.sectionHasChoice = false;
    }

    /** The knot's content. The compiler flattens a weave in which nothing has a name. */
    List<Object> finish() {
        InkContainer root = levelAt(1).root;
        return root.hasNamedContent() ? List.of(root) : root.content;
    }

    private Level levelAt(int depth) {
        while (levels.size() > depth) {
            // A nested weave ends in a gather, which is its only loose end.
            InkContainer last = levels.pop().section;
            levels.element().looseEnds.add(last);
        }
        if (levels.size() < depth) {
            Level outer = levels.element();
            var inner = new Level();
            outer.receiver.add(inner.root);
            outer.looseEnds.remove(outer.receiver);
            levels.push(inner);
        }
        return levels.element();
    }
}
