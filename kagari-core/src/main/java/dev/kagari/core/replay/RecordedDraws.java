package dev.kagari.core.replay;

import dev.kagari.api.story.Draw;
import dev.kagari.api.story.StableDrawStory;
import dev.kagari.api.story.Story;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.trace.RecordedDraw;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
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
    private record Use(int step, int segment, Draw draw, Match match, int from, int position) {
        String place() {
            return draw.place();
        }

        Draw.Id id() {
            return draw.id();
        }
    }

    private final Story story;
    private final List<Segment> segments;
    private final long seed;
    private final Map<Integer, BitSet> used = new HashMap<>();
    private final Deque<Use> uses = new ArrayDeque<>();

    RecordedDraws(Story story, List<Segment> segments, long seed) {
        this.seed = seed;
        this.story = story;
        this.segments = segments;
    }

    long draw(Draw draw, int segment, int step) {
        Predicate<RecordedDraw> like =
                drawn -> drawn.id().equals(draw.id()) && (drawn.place().equals(draw.place()) || isGone(drawn));
        Predicate<RecordedDraw> same = like.and(drawn -> drawn.callers().equals(draw.callers()));
        // A stop that was no decision may be gone, and then the story runs on into the next segment unnoticed.
        boolean mayRunOn = segment < segments.size()
                && segments.get(segment).stop() instanceof Stop.Menu menu
                && menu.hasOneOption();
        for (Predicate<RecordedDraw> fits : List.of(same, like.and(this::hasLostItsCaller))) {
            for (int from : mayRunOn ? List.of(segment, segment + 1, segment - 1) : List.of(segment, segment - 1)) {
                int position = find(from, fits);
                if (position >= 0) {
                    return take(draw, new Use(step, segment, draw, Match.SAME, from, position));
                }
            }
        }
        int position = find(
                segment,
                drawn -> isRewritten(drawn, draw)
                        && (drawn.callers().equals(draw.callers()) || hasLostItsCaller(drawn)));
        if (position >= 0) {
            return take(draw, new Use(step, segment, draw, Match.REWRITTEN, segment, position));
        }
        uses.add(new Use(step, segment, draw, Match.NONE, -1, 0));
        if (segment >= segments.size() || segments.get(segment).draws().isEmpty()) {
            return draw.outcome();
        }
        // The story's own next number may be the very one that an old draw behind this one keeps.
        return new SplittableRandom(seed ^ ((long) segment << Integer.SIZE) ^ uses.size())
                .nextLong(draw.least(), draw.most() + 1);
    }

    /** Marks a recorded draw as used for good. */
    void spend(int segment, RecordedDraw drawn) {
        int position = find(segment, drawn::equals);
        if (position >= 0) {
            usedOn(segment).set(position);
        }
    }

    void retractDraw() {
        Use use = uses.removeLast();
        usedOn(use.from()).clear(use.position());
    }

    void forgetAfter(int step) {
        while (!uses.isEmpty() && uses.getLast().step() > step) {
            retractDraw();
        }
    }

    /** A draw that is simply new is no doubt. One that may be an old draw which has lost its outcome is. */
    Stream<String> doubts() {
        Set<List<Object>> rewritten = uses.stream()
                .filter(use -> use.match() == Match.REWRITTEN)
                .map(use ->
                        List.<Object>of(use.segment(), use.id().kind(), use.id().shape()))
                .collect(Collectors.toSet());
        Set<List<Object>> unused = uses.stream().anyMatch(use -> use.match() == Match.NONE) ? unused() : Set.of();
        return uses.stream()
                .filter(use -> use.match() == Match.SPOILT
                        || (use.match() == Match.NONE
                                && (rewritten.contains(List.<Object>of(
                                                use.segment(),
                                                use.id().kind(),
                                                use.id().shape()))
                                        || unused.contains(List.<Object>of(
                                                use.id(), use.draw().callers()))
                                        || mayBeRewritten(use))))
                .map(use -> "A random draw in " + (use.place().isEmpty() ? "the story's opening" : use.place())
                        + " has changed, and was made anew.")
                .distinct();
    }

    /** A draw may have moved past a choice, with its scene. */
    private Set<List<Object>> unused() {
        var unused = new HashSet<List<Object>>();
        for (int segment = 0; segment < segments.size(); segment++) {
            List<RecordedDraw> draws = segments.get(segment).draws();
            for (int i = 0; i < draws.size(); i++) {
                if (!usedOn(segment).get(i)) {
                    unused.add(List.of(draws.get(i).id(), draws.get(i).callers()));
                }
            }
        }
        return unused;
    }

    private boolean mayBeRewritten(Use use) {
        return find(
                        use.segment(),
                        drawn -> isGone(drawn) && drawn.id().kind() == use.id().kind())
                >= 0;
    }

    /** While the call that made a draw is still there, no other call may take its outcome. */
    private boolean hasLostItsCaller(RecordedDraw drawn) {
        return drawn.callers().isEmpty()
                || !(story instanceof StableDrawStory drawing
                        && drawn.callers().stream().allMatch(drawing::hasCaller));
    }

    private long take(Draw draw, Use use) {
        OptionalLong outcome =
                segments.get(use.from()).draws().get(use.position()).outcomeFor(draw);
        usedOn(use.from()).set(use.position());
        uses.add(
                outcome.isPresent()
                        ? use
                        : new Use(use.step(), use.segment(), draw, Match.SPOILT, use.from(), use.position()));
        return outcome.orElse(draw.outcome());
    }

    /** If a draw of the old one's shape is there, that is its counterpart, and no other draw may take its outcome. */
    private boolean isRewritten(RecordedDraw drawn, Draw draw) {
        return isGone(drawn)
                && (drawn.place().equals(draw.place()) || !story.hasPlace(drawn.place()))
                && (drawn.id().isShapedLike(draw.id())
                        || (drawn.id().kind() == draw.id().kind()
                                && StoryFeatures.drawsIn(story, draw.place()).stream()
                                        .noneMatch(drawn.id()::isShapedLike)
                                && drawn.outcomeFor(draw).isPresent()));
    }

    private boolean isGone(RecordedDraw drawn) {
        return !StoryFeatures.drawsIn(story, drawn.place()).contains(drawn.id());
    }

    private int find(int segment, Predicate<RecordedDraw> fits) {
        List<RecordedDraw> draws = segment >= 0 && segment < segments.size()
                ? segments.get(segment).draws()
                : List.of();
        BitSet taken = usedOn(segment);
        for (int i = taken.nextClearBit(0); i < draws.size(); i = taken.nextClearBit(i + 1)) {
            if (fits.test(draws.get(i))) {
                return i;
            }
        }
        return -1;
    }

    private BitSet usedOn(int segment) {
        return used.computeIfAbsent(segment, none -> new BitSet());
    }
}
