package dev.kagari.core.match;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.kagari.api.story.landmarks.Landmark;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.PlaceFingerprint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the landmarks that a save describes with those of a patched story: first those that have not changed, then
 * those whose clues leave one candidate, and last those that only their position can tell.
 */
final class StoryDiff {
    /** The share of the clues that must agree, in a landmark's own place and in any other. */
    private static final double AT_HOME = 0.5;

    private static final double ELSEWHERE = 0.6;
    private static final double TELLING = 0.4;
    private static final double MARGIN = 0.04;
    /** Past this, a place's landmarks are found only through a clue that they share. */
    private static final int MOST_COMPARED = 100;

    private record Candidate(LandmarkFingerprint old, LandmarkFingerprint now, double score) {}

    private final List<PlaceFingerprint> old;
    private final StoryIndex index;
    private final Pairing pairing = new Pairing();
    /** Today's name of each old place that has one. */
    private final Map<String, String> homes = new HashMap<>();

    private StoryDiff(List<PlaceFingerprint> old, StoryIndex index) {
        this.old = old;
        this.index = index;
    }

    static Pairing of(
            List<PlaceFingerprint> old, StoryIndex index, UnaryOperator<String> rename, boolean isTranslated) {
        var diff = new StoryDiff(old, index);
        old.forEach(place -> diff.accept(place, rename.apply(place.name())));
        if (!diff.unpaired().isEmpty()) {
            var positions = new PositionPairs(index, diff.pairing, isTranslated);
            diff.pairByClues();
            diff.unpaired().forEach(place -> positions.pairByLogic(place, diff.homes.get(place.name())));
            if (diff.findRenamedPlaces()) {
                diff.pairByClues();
            }
            diff.unpaired().forEach(place -> positions.pairTheRest(place, diff.homes.get(place.name())));
            old.forEach(diff::pairLinesBesideTheirNeighbours);
            if (isTranslated) {
                // A place whose name and words have both changed may be any.
                diff.forEachWithoutAPlace(place -> place.landmarks().forEach(diff.pairing::markUndecided));
            }
        }
        diff.pairOptions();
        return diff.pairing;
    }

    /** Takes a place to have this name now, if the story has one of that name, and pairs what is unchanged in it. */
    private void accept(PlaceFingerprint place, String name) {
        if (!index.hasPlace(name)
                || place.landmarks().isEmpty()
                || !pairing.isFree(index.in(name).get(0))) {
            return;
        }
        homes.put(place.name(), name);
        pairing.pair(place.landmarks().get(0), index.in(name).get(0));
        boolean hasLines = place.landmarks().stream().anyMatch(landmark -> landmark.kind() == Landmark.Kind.LINE);
        List<LandmarkFingerprint> mine =
                place.landmarks().stream().filter(pairing::isOpen).collect(toImmutableList());
        List<LandmarkFingerprint> theirs = index.in(name).stream()
                .filter(landmark -> (hasLines || landmark.kind() != Landmark.Kind.LINE) && pairing.isFree(landmark))
                .collect(toImmutableList());
        long[] myDigests = mine.stream().mapToLong(LandmarkFingerprint::digest).toArray();
        long[] theirDigests =
                theirs.stream().mapToLong(LandmarkFingerprint::digest).toArray();
        boolean isUnchanged = Arrays.equals(myDigests, theirDigests);
        Map<Long, Integer> myUnique = isUnchanged ? Map.of() : unique(myDigests);
        Map<Long, Integer> theirUnique = isUnchanged ? Map.of() : unique(theirDigests);
        for (int i = 0; i < mine.size(); i++) {
            int partner = isUnchanged ? i : theirUnique.getOrDefault(myDigests[i], -1);
            if (partner >= 0 && (isUnchanged || myUnique.getOrDefault(myDigests[i], -1) >= 0)) {
                pairing.pair(mine.get(i), theirs.get(partner));
            }
        }
    }

    /** The position of each value, or -1 for one that is repeated. */
    private static Map<Long, Integer> unique(long[] digests) {
        var positions = new HashMap<Long, Integer>();
        for (int i = 0; i < digests.length; i++) {
            positions.merge(digests[i], i, (first, again) -> -1);
        }
        return positions;
    }

    private void pairByClues() {
        var candidates = new ArrayList<Candidate>();
        for (PlaceFingerprint place : unpaired()) {
            String home = homes.get(place.name());
            Map<Landmark.Kind, List<LandmarkFingerprint>> free =
                    index.in(home).stream().filter(pairing::isFree).collect(groupingBy(LandmarkFingerprint::kind));
            place.landmarks().stream()
                    .filter(landmark -> pairing.isOpen(landmark) && landmark.kind() != Landmark.Kind.PLACE)
                    .forEach(landmark ->
                            weigh(landmark, free.getOrDefault(landmark.kind(), List.of()), home, candidates));
        }
        pairTheBest(candidates);
    }

    private void weigh(
            LandmarkFingerprint landmark, List<LandmarkFingerprint> near, @Nullable String home, List<Candidate> into) {
        var seen = new HashSet<String>();
        Stream.concat(near.size() > MOST_COMPARED ? Stream.empty() : near.stream(), index.sharingAClueWith(landmark))
                .filter(other -> pairing.isFree(other) && seen.add(other.id()))
                .forEach(other -> {
                    MatchEvidence agreement = index.agreement(landmark, other);
                    boolean atHome = other.place().equals(home);
                    boolean isTelling = agreement.strongest() >= TELLING
                            || agreement.agreed() >= 1.5
                            || ((atHome || home == null) && agreement.share() >= 0.9);
                    boolean mayHaveMoved = atHome
                            || (landmark.kind() == Landmark.Kind.LINE
                                    ? (landmark.text().equals(other.text()) && !landmark.hasLookalike())
                                    : (!landmark.hasLookalike() || home == null));
                    if (isTelling
                            && mayHaveMoved
                            && agreement.share() >= (atHome || home == null ? AT_HOME : ELSEWHERE)) {
                        into.add(new Candidate(landmark, other, agreement.share() + (atHome ? 2 * MARGIN : 0)));
                    }
                });
    }

    /** The best pair goes first, unless another that shares a landmark with it is about as good. */
    private void pairTheBest(List<Candidate> candidates) {
        candidates.sort(Comparator.comparingDouble(Candidate::score).reversed());
        Map<String, List<Candidate>> byOld = candidates.stream().collect(groupingBy(pair -> pair.old.id()));
        Map<String, List<Candidate>> byNew = candidates.stream().collect(groupingBy(pair -> pair.now.id()));
        for (Candidate pair : candidates) {
            if (!isPossible(pair)) {
                continue;
            }
            long asGood = Stream.of(byOld.get(pair.old.id()), byNew.get(pair.now.id()))
                    .flatMap(rivals -> requireNonNull(rivals).stream())
                    .filter(rival -> isPossible(rival) && rival.score > pair.score - MARGIN)
                    .limit(3)
                    .count();
            // The pair itself is in both lists.
            if (asGood == 2) {
                pairing.pair(pair.old, pair.now);
            } else {
                pairing.markUndecided(pair.old);
            }
        }
    }

    private boolean isPossible(Candidate pair) {
        return pairing.isOpen(pair.old) && pairing.isFree(pair.now);
    }

    /** A place whose name is gone is the one that its landmarks went to, or that reads or is built like it. */
    private boolean findRenamedPlaces() {
        int known = homes.size();
        forEachWithoutAPlace(place -> place.landmarks().stream()
                .flatMap(landmark -> Stream.ofNullable(pairing.counterpartOf(landmark.id())))
                .collect(groupingBy(LandmarkFingerprint::place, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .ifPresent(most -> accept(place, most.getKey())));
        forEachWithoutAPlace(place -> {
            var candidates = new ArrayList<Candidate>();
            weigh(place.landmarks().get(0), List.of(), null, candidates);
            acceptIfOnlyOne(place, candidates.stream().map(pair -> pair.now.place()));
        });
        // A knot and its stitches go together.
        for (int round = 0; round < 2; round++) {
            forEachWithoutAPlace(place -> acceptIfOnlyOne(
                    place,
                    Map.copyOf(homes).entrySet().stream()
                            .flatMap(home ->
                                    Stream.ofNullable(impliedName(place.name(), home.getKey(), home.getValue())))));
        }
        forEachWithoutAPlace(place -> acceptIfOnlyOne(
                place,
                index.all().stream()
                        .map(other -> other.landmarks().get(0))
                        .filter(other -> pairing.isFree(other)
                                && !other.logic().isEmpty()
                                && other.logic().equals(place.landmarks().get(0).logic())
                                && other.shape().equals(place.landmarks().get(0).shape()))
                        .map(LandmarkFingerprint::place)));
        return homes.size() > known;
    }

    /** What a place is called if it is in, or around, another whose new name is known. */
    private static @Nullable String impliedName(String place, String other, String otherNow) {
        if (place.startsWith(other + ".")) {
            return otherNow + place.substring(other.length());
        }
        String inner = other.startsWith(place + ".") ? other.substring(place.length()) : null;
        return inner != null && otherNow.endsWith(inner)
                ? otherNow.substring(0, otherNow.length() - inner.length())
                : null;
    }

    private void acceptIfOnlyOne(PlaceFingerprint place, Stream<String> names) {
        List<String> distinct = names.distinct().limit(2).collect(toImmutableList());
        if (distinct.size() == 1) {
            accept(place, distinct.get(0));
        }
    }

    private void forEachWithoutAPlace(Consumer<PlaceFingerprint> action) {
        old.stream()
                .filter(place ->
                        !homes.containsKey(place.name()) && !place.landmarks().isEmpty())
                .collect(toImmutableList())
                .forEach(action);
    }

    /** A line such as "..." is written in many places, and goes where the line before it has gone. */
    private void pairLinesBesideTheirNeighbours(PlaceFingerprint place) {
        List<LandmarkFingerprint> landmarks = place.landmarks();
        for (int i = 1; i < landmarks.size(); i++) {
            LandmarkFingerprint line = landmarks.get(i);
            LandmarkFingerprint before =
                    pairing.counterpartOf(landmarks.get(i - 1).id());
            if (line.kind() == Landmark.Kind.LINE
                    && pairing.isOpen(line)
                    && before != null
                    && before.kind() == Landmark.Kind.LINE) {
                index.in(before.place()).stream()
                        .skip(index.positionOf(before) + 1L)
                        .findFirst()
                        .filter(next -> next.kind() == Landmark.Kind.LINE
                                && next.text().equals(line.text())
                                && pairing.isFree(next))
                        .ifPresent(next -> pairing.pair(line, next));
            }
        }
    }

    private void pairOptions() {
        var left = new ArrayList<LandmarkFingerprint>();
        landmarks().filter(menu -> !menu.options().isEmpty()).forEach(menu -> {
            LandmarkFingerprint counterpart = pairing.counterpartOf(menu.id());
            int[] counterparts = counterpart == null ? new int[0] : pairOptions(menu, counterpart);
            for (int i = 0; i < menu.options().size(); i++) {
                if (counterpart != null && counterparts[i] >= 0) {
                    pairing.pair(menu.options().get(i), counterpart.options().get(counterparts[i]));
                } else if (!pairing.isUndecided(menu)) {
                    left.add(menu.options().get(i));
                }
            }
        });
        if (!left.isEmpty()) {
            findMovedOptions(left);
        }
    }

    private int[] pairOptions(LandmarkFingerprint menu, LandmarkFingerprint counterpart) {
        if (menu.digest() == counterpart.digest()) {
            return IntStream.range(0, menu.options().size()).toArray();
        }
        return pairing.isByPosition(menu.id())
                ? OptionPairs.ofTranslated(index.frequencies(), menu.options(), counterpart.options())
                : index.pairOptions(menu, counterpart);
    }

    /** An option that has gone to another menu needs more than its text to be known there. */
    private void findMovedOptions(List<LandmarkFingerprint> options) {
        var clues = new LandmarkComparison(index.frequencies());
        var candidates = new ArrayList<Candidate>();
        for (LandmarkFingerprint option : options) {
            var seen = new HashSet<String>();
            index.sharingAClueWith(option)
                    .filter(other -> pairing.isFree(other) && seen.add(other.id()))
                    .forEach(other -> {
                        MatchEvidence agreement = index.agreement(option, other);
                        if (agreement.share() >= 0.8
                                && (agreement.agreed() >= 1.2
                                        || (option.text().equals(other.text())
                                                && option.text().wordCodes().length > 2))
                                && clues.text(option.text(), other.text()).strongest() >= TELLING) {
                            candidates.add(new Candidate(option, other, agreement.share()));
                        }
                    });
        }
        pairTheBest(candidates);
    }

    private List<PlaceFingerprint> unpaired() {
        return old.stream()
                .filter(place -> place.landmarks().stream().anyMatch(pairing::isOpen))
                .collect(toImmutableList());
    }

    private Stream<LandmarkFingerprint> landmarks() {
        return old.stream().flatMap(place -> place.landmarks().stream());
    }
}
