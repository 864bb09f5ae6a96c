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
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the recorded outcome of each draw on a patched story, where draws may have been added, moved or renamed. */
final class RecordedDraws {
    private enum Match {
        SAME,
        REWRITTEN,
        /** It is the recorded draw, but can no longer have that outcome. */
        SPOILT,
        NONE
    }

    /** {@code from} and {@code position} say which recorded draw was used, if any. */
    private record Use(int step, int route, String place, String use, Match match, int from, int position) {}

    private final Story story;
    private final List<Route> routes;
    private final Map<Integer, BitSet> used = new HashMap<>();
    private final Deque<Use> uses = new ArrayDeque<>();

    RecordedDraws(Story story, List<Route> routes) {
        this.story = story;
        this.routes = routes;
    }

    long settle(Draw draw, int route, int step) {
        Predicate<Drawn> same =
                drawn -> drawn.use().equals(draw.use()) && (drawn.place().equals(draw.place()) || isGone(drawn));
        // A stop that was no decision may be gone, and then the story runs on into the next route unnoticed.
        boolean mayRunOn = route < routes.size() && routes.get(route).stop() instanceof Stop.Menu menu && menu.isLone();
        for (int from : mayRunOn ? List.of(route, route + 1, route - 1) : List.of(route, route - 1)) {
            int position = find(from, same);
            if (position >= 0) {
                return take(draw, new Use(step, route, draw.place(), draw.use(), Match.SAME, from, position));
            }
        }
        int position = find(route, drawn -> isRewritten(drawn, draw));
        if (position >= 0) {
            return take(draw, new Use(step, route, draw.place(), draw.use(), Match.REWRITTEN, route, position));
        }
        uses.add(new Use(step, route, draw.place(), draw.use(), Match.NONE, -1, 0));
        return draw.outcome();
    }

    void unsettle() {
        Use use = uses.removeLast();
        usedOn(use.from()).clear(use.position());
    }

    void forgetAfter(int step) {
        while (!uses.isEmpty() && uses.getLast().step() > step) {
            unsettle();
        }
    }

    /** A draw that is simply new is no doubt. One that may be an old draw which has lost its outcome is. */
    Stream<String> doubts() {
        Set<List<Object>> rewritten = uses.stream()
                .filter(use -> use.match() == Match.REWRITTEN)
                .map(use -> List.<Object>of(use.route(), familyOf(use.use())))
                .collect(Collectors.toSet());
        return uses.stream()
                .filter(use -> use.match() == Match.SPOILT
                        || (use.match() == Match.NONE
                                && (rewritten.contains(List.<Object>of(use.route(), familyOf(use.use())))
                                        || hasUnusedLike(use))))
                .map(use -> "A random draw in " + (use.place().isEmpty() ? "the story's opening" : use.place())
                        + " has changed, and was made anew.")
                .distinct();
    }

    private boolean hasUnusedLike(Use use) {
        return find(use.route(), drawn -> isGone(drawn) && drawn.use().regionMatches(0, use.use(), 0, 1)) >= 0
                || find(
                                use.route() + 1,
                                drawn -> drawn.use().equals(use.use())
                                        && drawn.place().equals(use.place()))
                        >= 0;
    }

    private long take(Draw draw, Use use) {
        OptionalLong outcome =
                routes.get(use.from()).draws().get(use.position()).outcomeFor(draw);
        usedOn(use.from()).set(use.position());
        uses.add(
                outcome.isPresent()
                        ? use
                        : new Use(
                                use.step(),
                                use.route(),
                                use.place(),
                                use.use(),
                                Match.SPOILT,
                                use.from(),
                                use.position()));
        return outcome.orElse(draw.outcome());
    }

    /** If a draw of the old one's family is there, that is its heir, and no other draw may take its outcome. */
    private boolean isRewritten(Drawn drawn, Draw draw) {
        String family = familyOf(drawn.use());
        return isGone(drawn)
                && (drawn.place().equals(draw.place()) || !story.hasPlace(drawn.place()))
                && (family.equals(familyOf(draw.use()))
                        || (family.regionMatches(0, draw.use(), 0, 1)
                                && !story.hasDraw(draw.place(), family)
                                && drawn.outcomeFor(draw).isPresent()));
    }

    private boolean isGone(Drawn drawn) {
        return !story.hasDraw(drawn.place(), drawn.use());
    }

    private static String familyOf(String use) {
        return use.substring(0, use.indexOf('.') + 1);
    }

    private int find(int route, Predicate<Drawn> fits) {
        List<Drawn> draws =
                route >= 0 && route < routes.size() ? routes.get(route).draws() : List.of();
        BitSet taken = usedOn(route);
        for (int i = taken.nextClearBit(0); i < draws.size(); i = taken.nextClearBit(i + 1)) {
            if (fits.test(draws.get(i))) {
                return i;
            }
        }
        return -1;
    }

    private BitSet usedOn(int route) {
        return used.computeIfAbsent(route, none -> new BitSet());
    }
}
