package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.joining;

import dev.kagari.api.storage.Transform;
import dev.kagari.core.util.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Draws a plan as a tree of text. */
final class WiringDiagram {
    private record Tree(String label, List<Tree> children) {
        Tree(String label, Tree... children) {
            this(label, List.of(children));
        }
    }

    private WiringDiagram() {}

    static List<String> of(WiringPlan plan) {
        var manual = new Tree("manualSlots(" + plan.manual.keep() + " and quick) → "
                + plan.manual.store().name());
        for (Component<Transform> transform : Lists.reverse(plan.manualTransforms)) {
            manual = new Tree(transform.toString(), manual);
        }
        String history = String.format(
                "%s, %s, %s",
                plan.strategy,
                plan.window == Integer.MAX_VALUE ? "unbounded" : "window of " + plan.window,
                plan.persisted == null ? "in memory" : "persisted → " + plan.persisted.name());
        var lines = new ArrayList<String>();
        Stream.of(
                        new Tree("autosave", tree(plan.autosave)),
                        new Tree("manual", manual),
                        new Tree("history", new Tree(history)),
                        new Tree("meta", new Tree("→ " + plan.meta.name())),
                        new Tree("backends", storesOf(plan)))
                .forEach(section -> draw(section, "", "", lines));
        if (!plan.carries) {
            draw(new Tree("carry", new Tree("only when asked")), "", "", lines);
        }
        return lines;
    }

    /** Each store, and then those of its backends that the wiring uses in no other way. */
    private static List<Tree> storesOf(WiringPlan plan) {
        var labels = new LinkedHashMap<String, String>();
        for (StoreNode store : plan.stores.used()) {
            String codecs = store.codecs().stream().map(codec -> codec + " → ").collect(joining());
            labels.put(
                    store.name(),
                    codecs
                            + (store instanceof StoreNode.Synced synced
                                    ? synced.settings()
                                    : store.local().backend()));
            store.backends()
                    .forEach(half ->
                            labels.putIfAbsent(half.name(), half.backend().toString()));
        }
        return labels.entrySet().stream()
                .map(store -> new Tree(store.getKey() + ": " + store.getValue()))
                .collect(toImmutableList());
    }

    private static Tree tree(WiringPlan.Node node) {
        if (node instanceof WiringPlan.Timed timed) {
            return new Tree(timed.timing().toString(), tree(timed.next()));
        } else if (node instanceof WiringPlan.Transformed transformed) {
            return new Tree(transformed.transform().toString(), tree(transformed.next()));
        } else if (node instanceof WiringPlan.Tee tee) {
            return new Tree(
                    "tee", tee.branches().stream().map(WiringDiagram::tree).collect(toImmutableList()));
        }
        var slots = (WiringPlan.Slots) node;
        return new Tree((slots.keep() == 1 ? "singleSlot" : "rollingSnapshots(keep: " + slots.keep() + ")") + " → "
                + slots.store().name());
    }

    private static void draw(Tree tree, String first, String rest, List<String> lines) {
        lines.add(first + tree.label());
        for (int i = 0; i < tree.children().size(); i++) {
            boolean isLast = i == tree.children().size() - 1;
            draw(tree.children().get(i), rest + (isLast ? "└─ " : "├─ "), rest + (isLast ? "   " : "│  "), lines);
        }
    }
}
