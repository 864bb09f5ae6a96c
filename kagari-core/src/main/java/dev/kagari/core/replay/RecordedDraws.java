package dev.kagari.core.replay;

import dev.kagari.api.story.Draw;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.Drawn;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the recorded outcome of each draw on a patched story, where draws may have been added, moved or renamed. */
final class RecordedDraws {
    /** {@code source} is null for a draw that the save does not know. */
    private record Use(int step, @Nullable BitSet source, int position) {}

    private final Story story;
    private final List<Route> routes;
    private final Map<Integer, BitSet> used = new HashMap<>();
    private final Deque<Use> uses = new ArrayDeque<>();

    RecordedDraws(Story story, List<Route> routes) {
        this.story = story;
        this.routes = routes;
    }

    long settle(Draw draw, int route, int step) {
        Predicate<Drawn> same = drawn -> drawn.use().equals(draw.use())
                && (drawn.place().equals(draw.place()) || !story.hasDraw(drawn.place(), drawn.use()));
        OptionalLong outcome = take(route, same, step);
        // A stop that was no decision may be gone, and then the story runs on into the next route unnoticed.
        if (outcome.isEmpty()
                && route + 1 < routes.size()
                && mayBeGone(routes.get(route).stop())) {
            outcome = take(route + 1, same, step);
        }
        if (outcome.isEmpty()) {
            outcome = take(route, drawn -> isRewritten(drawn, draw), step);
        }
        if (outcome.isEmpty()) {
            uses.add(new Use(step, null, 0));
        }
        long recorded = outcome.orElse(draw.outcome());
        return recorded >= draw.least() && recorded <= draw.most() ? recorded : draw.outcome();
    }

    void unsettle() {
        Use use = uses.removeLast();
        if (use.source() != null) {
            use.source().clear(use.position());
        }
    }

    void forgetAfter(int step) {
        while (!uses.isEmpty() && uses.getLast().step() > step) {
            unsettle();
        }
    }

    private boolean isRewritten(Drawn drawn, Draw draw) {
        return drawn.use().regionMatches(0, draw.use(), 0, 1)
                && !story.hasDraw(drawn.place(), drawn.use())
                && (drawn.place().equals(draw.place()) || !story.hasPlace(drawn.place()));
    }

    private boolean mayBeGone(Stop stop) {
        return stop instanceof Stop.Menu menu && menu.isLone();
    }

    private OptionalLong take(int route, Predicate<Drawn> fits, int step) {
        List<Drawn> draws = route < routes.size() ? routes.get(route).draws() : List.of();
        BitSet taken = used.computeIfAbsent(route, none -> new BitSet());
        for (int i = taken.nextClearBit(0); i < draws.size(); i = taken.nextClearBit(i + 1)) {
            if (fits.test(draws.get(i))) {
                taken.set(i);
                uses.add(new Use(step, taken, i));
                return OptionalLong.of(draws.get(i).outcome());
            }
        }
        return OptionalLong.empty();
    }
}
