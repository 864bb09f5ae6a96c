package dev.kagari.core.match;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.groupingBy;

import dev.kagari.api.backport.Streams;
import dev.kagari.api.story.landmarks.Landmark;
import dev.kagari.api.story.landmarks.Landmark.Kind;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.PlaceFingerprint;
import dev.kagari.core.trace.TextFingerprint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the landmarks that their words cannot tell: those that read alike, and those whose words have all changed. A
 * position alone proves nothing, since a patch may have put something new where something else was.
 */
final class PositionPairs {
    private static final double MOST_KEPT_IN_A_TRANSLATION = 0.3;
    private static final double TELLING = 0.55;

    private final StoryIndex index;
    private final Pairing pairing;
    private final LandmarkComparison clues;
    private final boolean storyIsTranslated;

    PositionPairs(StoryIndex index, Pairing pairing, boolean storyIsTranslated) {
        this.index = index;
        this.pairing = pairing;
        this.storyIsTranslated = storyIsTranslated;
        clues = new LandmarkComparison(index.frequencies());
    }

    /** In a translated place, what a landmark does is all that is left to know it by. */
    void pairByLogic(PlaceFingerprint place, @Nullable String home) {
        if (isTranslated(place, home)) {
            pairTranslated(place, home);
        }
    }

    private void pairTranslated(PlaceFingerprint place, @Nullable String home) {
        List<LandmarkFingerprint> mine = place.landmarks();
        pairWhereUnique(mine, index.in(home), PositionPairs::build);
        pairWhereUnique(mine, index.in(home), PositionPairs::logic);
        pairWhereUnique(
                mine,
                mine.stream().flatMap(index::sharingAClueWith).distinct().collect(toImmutableList()),
                PositionPairs::logic);
    }

    /** Goes through the gaps between the landmarks that are paired. */
    void pairTheRest(PlaceFingerprint place, @Nullable String home) {
        if (home == null) {
            return;
        }
        boolean isTranslated = isTranslated(place, home);
        if (isTranslated) {
            pairTranslated(place, home);
        }
        // Menus first, so that they narrow the gaps of the lines.
        for (Landmark.Kind kind : List.of(Kind.MENU, Kind.CALL, Kind.COUNTER, Kind.LINE)) {
            var gap = new ArrayList<LandmarkFingerprint>();
            int start = 0;
            for (LandmarkFingerprint landmark : place.landmarks()) {
                LandmarkFingerprint counterpart = pairing.counterpartOf(landmark.id());
                if (counterpart == null && landmark.kind() == kind) {
                    gap.add(landmark);
                } else if (counterpart != null && counterpart.place().equals(home)) {
                    pairGap(gap, index.in(home), start, index.positionOf(counterpart), isTranslated);
                    start = index.positionOf(counterpart);
                }
            }
            pairGap(gap, index.in(home), start, index.in(home).size(), isTranslated);
            if (isTranslated && kind == Kind.LINE) {
                // The lines of options that have changed places are in no common gap.
                pairByShape(
                        place.landmarks().stream()
                                .filter(line -> line.kind() == kind && pairing.isOpen(line))
                                .collect(toImmutableList()),
                        index.in(home).stream()
                                .filter(line -> line.kind() == kind && pairing.isFree(line))
                                .collect(toImmutableList()));
            }
        }
        boolean hasUnclaimed = index.in(home).stream().anyMatch(other -> pairing.isFree(other) && other.isRead());
        place.landmarks().stream()
                .filter(landmark -> isTranslated && (landmark.kind() == Kind.LINE ? storyIsTranslated : hasUnclaimed))
                .forEach(pairing::markUndecided);
    }

    /** Empties the gap. It is between two positions of the new place, which a patch may have put out of order. */
    private void pairGap(
            List<LandmarkFingerprint> gap, List<LandmarkFingerprint> place, int from, int to, boolean isTranslated) {
        if (gap.isEmpty()) {
            return;
        }
        List<LandmarkFingerprint> others = Streams.takeWhile(
                        place.subList(from + 1, place.size()),
                        other -> pairing.isFree(other) && (to <= from || index.positionOf(other) < to))
                .stream()
                .filter(other -> other.kind() == gap.get(0).kind())
                .collect(toImmutableList());
        if (isTranslated && others.size() != gap.size()) {
            pairByShape(gap, others);
        }
        for (int i = 0; others.size() == gap.size() && i < gap.size(); i++) {
            LandmarkFingerprint old = gap.get(i);
            LandmarkFingerprint now = others.get(i);
            MatchEvidence agreement = index.agreement(old, now);
            if ((isTranslated || arePausesAtOnePoint(old, now)) && isBuiltAlike(old, now)) {
                pairing.pairByPosition(old, now);
            } else if (agreement.share()
                            >= (old.before().isEmpty() && now.before().isEmpty() ? 0.25 : 0.5)
                    || (old.kind() != Kind.LINE && agreement.strongest() >= TELLING)) {
                if (hasOnlyItsLogic(old, now)) {
                    pairing.pairByPosition(old, now);
                } else {
                    pairing.pair(old, now);
                }
            } else if (old.kind() != Kind.MENU
                    && old.logic().equals(now.logic())
                    && old.text().isBlank()) {
                // It has no words of its own to disagree.
                pairing.pair(old, now);
            }
        }
        gap.clear();
    }

    /** Something has come or gone in a translated gap, so only what is built like nothing else there can be told. */
    private void pairByShape(List<LandmarkFingerprint> gap, List<LandmarkFingerprint> others) {
        pairByKey(
                gap.stream(),
                others.stream(),
                landmark ->
                        List.of(landmark.shape(), landmark.options().size(), landmark.allLogic(), landmark.isRead()));
    }

    /** A menu with one option decides nothing, so its words need not agree. */
    private boolean arePausesAtOnePoint(LandmarkFingerprint old, LandmarkFingerprint now) {
        return old.options().size() == 1
                && old.allLogic().equals(now.allLogic())
                && ((old.before().isEmpty() && now.before().isEmpty())
                        || clues.prompt(old.before(), now.before()).share() >= 0.5);
    }

    private boolean hasOnlyItsLogic(LandmarkFingerprint old, LandmarkFingerprint now) {
        return clues.prompt(old.before(), now.before()).share() < 0.5
                && !old.allLogic().isEmpty()
                && old.allLogic().equals(now.allLogic())
                && old.options().stream()
                        .flatMap(option -> Stream.concat(Stream.of(option.text()), option.after().stream()))
                        .noneMatch(index.frequencies()::has);
    }

    /**
     * A translator may split or join lines, and the places in its terms may have been renamed. But a menu whose options
     * the story asks about must not be a guess.
     */
    private static boolean isBuiltAlike(LandmarkFingerprint old, LandmarkFingerprint now) {
        List<String> terms = now.allLogic();
        boolean hasItsLogic = old.allLogic().size() == terms.size()
                && old.allLogic().stream()
                                .filter(term -> !terms.contains(term))
                                .distinct()
                                .count()
                        <= 1;
        return hasItsLogic
                && old.options().size() == now.options().size()
                && old.isRead() == now.isRead()
                && ((old.kind() == Kind.MENU && !old.isRead() && old.allLogic().equals(terms))
                        || old.shape().equals(now.shape()));
    }

    private void pairWhereUnique(
            List<LandmarkFingerprint> mine,
            List<LandmarkFingerprint> theirs,
            Function<LandmarkFingerprint, List<?>> key) {
        pairByKey(
                mine.stream().filter(landmark -> pairing.isOpen(landmark) && mayHaveLogic(landmark)),
                theirs.stream().filter(landmark -> pairing.isFree(landmark) && mayHaveLogic(landmark)),
                key);
    }

    /** Pairs those that are alone with their key on both sides. An empty key says nothing. */
    private void pairByKey(
            Stream<LandmarkFingerprint> mine,
            Stream<LandmarkFingerprint> theirs,
            Function<LandmarkFingerprint, List<?>> key) {
        Map<List<?>, List<LandmarkFingerprint>> others = theirs.collect(groupingBy(key));
        mine.collect(groupingBy(key)).forEach((same, found) -> {
            List<LandmarkFingerprint> counterparts = others.getOrDefault(same, List.of());
            if (!same.isEmpty() && found.size() == 1 && counterparts.size() == 1) {
                pairing.pairByPosition(found.get(0), counterparts.get(0));
            }
        });
    }

    private static boolean mayHaveLogic(LandmarkFingerprint landmark) {
        return landmark.kind() != Kind.LINE && landmark.kind() != Kind.PLACE;
    }

    /** Empty unless the story asks about it, which gives its shape something to tell. */
    private static List<?> build(LandmarkFingerprint landmark) {
        return landmark.isRead()
                ? List.of(
                        landmark.kind(),
                        landmark.shape(),
                        landmark.allLogic().stream().sorted().collect(toImmutableList()),
                        landmark.options().stream()
                                .map(LandmarkFingerprint::shape)
                                .sorted()
                                .collect(toImmutableList()))
                : List.of();
    }

    /** Empty if it does nothing. */
    private static List<?> logic(LandmarkFingerprint landmark) {
        return landmark.allLogic().isEmpty()
                ? List.of()
                : List.of(landmark.kind(), landmark.allLogic().stream().sorted().collect(toImmutableList()));
    }

    /** Few of its texts are left, and either the same goes for the whole story or the place is built just as it was. */
    private boolean isTranslated(PlaceFingerprint place, @Nullable String home) {
        List<TextFingerprint> texts = place.landmarks().stream()
                .flatMap(landmark -> Stream.concat(Stream.of(landmark), landmark.options().stream()))
                .flatMap(part -> Stream.of(List.of(part.text()), part.before(), part.after(), part.readers()))
                .flatMap(List::stream)
                .filter(text -> !text.isBlank())
                .distinct()
                .collect(toImmutableList());
        return texts.stream().filter(index.frequencies()::has).count() <= MOST_KEPT_IN_A_TRANSLATION * texts.size()
                && (storyIsTranslated
                        || (home != null
                                && index.in(home)
                                        .get(0)
                                        .shape()
                                        .equals(place.landmarks().get(0).shape())));
    }
}
