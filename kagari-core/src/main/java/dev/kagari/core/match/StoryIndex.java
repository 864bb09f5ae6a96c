package dev.kagari.core.match;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.kagari.api.story.Story;
import dev.kagari.api.story.landmarks.Landmark;
import dev.kagari.api.story.landmarks.LandmarkedStory;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.PlaceFingerprint;
import dev.kagari.core.trace.TextFingerprint;
import dev.kagari.core.util.Lazy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A story's landmarks as prints, with the ways to look them up. It is made once for each story. Thread-safe. */
public final class StoryIndex {
    /** A clue that more landmarks have does not narrow a search. */
    private static final int MOST_WITH_A_CLUE = 16;

    /** How many landmarks on either side of the saved line a save describes. */
    private static final int LINES_AROUND = 400;

    private static final int MOST_REMEMBERED = 100_000;

    private static final Map<Story, StoryIndex> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

    private final boolean knowsMenus;
    private final Map<String, PlaceFingerprint> places = new LinkedHashMap<>();
    private final Map<String, PlaceFingerprint> withoutLines = new HashMap<>();
    private final Map<String, LandmarkFingerprint> byId = new HashMap<>();
    private final Map<String, LandmarkFingerprint> menuByOption = new HashMap<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private final Supplier<WordFrequencies> frequencies = new Lazy<>(this::count);
    private final Supplier<Map<String, List<LandmarkFingerprint>>> byClue = new Lazy<>(this::indexClues);

    /** The saves of one old story ask about the same pairs, as in a check or on a server. */
    private final Map<Comparison, MatchEvidence> agreements = new ConcurrentHashMap<>();

    private final Map<Comparison, int[]> optionPairs = new ConcurrentHashMap<>();

    private record Comparison(long old, String now) {}

    private StoryIndex(Story story) {
        List<Landmark> own = story instanceof LandmarkedStory landmarked ? landmarked.landmarks() : List.of();
        knowsMenus = !own.isEmpty();
        List<Landmark> landmarks = knowsMenus ? own : SiteLandmarks.of(StoryFeatures.sitesOf(story));
        var byPlace = new LinkedHashMap<String, List<LandmarkFingerprint>>();
        List<LandmarkFingerprint> all =
                landmarks.stream().map(LandmarkFingerprint::of).collect(toImmutableList());
        Map<Object, Long> alike = all.stream().collect(groupingBy(StoryIndex::contentOf, Collectors.counting()));
        for (LandmarkFingerprint landmark : all) {
            LandmarkFingerprint print =
                    alike.getOrDefault(contentOf(landmark), 0L) > 1 ? landmark.withLookalike() : landmark;
            List<LandmarkFingerprint> siblings = byPlace.computeIfAbsent(print.place(), name -> new ArrayList<>());
            positions.put(print.id(), siblings.size());
            siblings.add(print);
            byId.put(print.id(), print);
            for (LandmarkFingerprint option : print.options()) {
                byId.put(option.id(), option);
                menuByOption.put(option.id(), print);
            }
        }
        byPlace.forEach((name, prints) -> {
            var place = new PlaceFingerprint(name, List.copyOf(prints));
            places.put(name, place);
            withoutLines.put(name, place.withLinesNear("\n", 0));
        });
    }

    public static StoryIndex of(Story story) {
        StoryIndex index = KNOWN.get(story);
        if (index == null) {
            // Outside the lock, so that a large story holds up no other.
            index = new StoryIndex(story);
            KNOWN.put(story, index);
        }
        return index;
    }

    /** False for a story that has no landmarks of its own. */
    public boolean knowsMenus() {
        return knowsMenus;
    }

    public List<PlaceFingerprint> all() {
        return List.copyOf(places.values());
    }

    /** What a save keeps of some places: no lines, except around the saved one. */
    public List<PlaceFingerprint> describe(Set<String> names, String savedLine) {
        String linePlace = savedLine.isEmpty()
                ? null
                : find(savedLine).map(LandmarkFingerprint::place).orElse(null);
        return Stream.concat(names.stream(), Stream.ofNullable(linePlace))
                .distinct()
                .sorted()
                .map(name -> name.equals(linePlace)
                        ? requireNonNull(places.get(name)).withLinesNear(savedLine, LINES_AROUND)
                        : withoutLines.get(name))
                .filter(Objects::nonNull)
                .collect(toImmutableList());
    }

    public Optional<LandmarkFingerprint> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    public Optional<LandmarkFingerprint> menuOf(String option) {
        return Optional.ofNullable(menuByOption.get(option));
    }

    public Stream<LandmarkFingerprint> menusOf(List<String> options) {
        return options.stream().flatMap(option -> menuOf(option).stream());
    }

    boolean hasPlace(String name) {
        return places.containsKey(name);
    }

    public List<LandmarkFingerprint> in(@Nullable String place) {
        PlaceFingerprint found = places.get(place);
        return found == null ? List.of() : found.landmarks();
    }

    /** Among the landmarks of its place. */
    public int positionOf(LandmarkFingerprint landmark) {
        return requireNonNull(positions.get(landmark.id()));
    }

    MatchEvidence agreement(LandmarkFingerprint old, LandmarkFingerprint now) {
        return remembered(agreements, old, now, () -> new LandmarkComparison(frequencies()).of(old, now));
    }

    /** See {@link OptionPairs#of}. Do not change the result. */
    int[] pairOptions(LandmarkFingerprint old, LandmarkFingerprint now) {
        return remembered(optionPairs, old, now, () -> OptionPairs.of(frequencies(), old.options(), now.options()));
    }

    private static <T> T remembered(
            Map<Comparison, T> known, LandmarkFingerprint old, LandmarkFingerprint now, Supplier<T> work) {
        if (known.size() > MOST_REMEMBERED) {
            known.clear();
        }
        return known.computeIfAbsent(new Comparison(old.digest(), now.id()), same -> work.get());
    }

    public WordFrequencies frequencies() {
        return frequencies.get();
    }

    /** The landmarks of one's kind, anywhere in the story, that have a rare text or term in common with it. */
    Stream<LandmarkFingerprint> sharingAClueWith(LandmarkFingerprint landmark) {
        return cluesOf(landmark)
                .map(clue -> byClue.get().getOrDefault(clue, List.of()))
                .filter(found -> found.size() <= MOST_WITH_A_CLUE)
                .flatMap(List::stream);
    }

    private Map<String, List<LandmarkFingerprint>> indexClues() {
        var index = new HashMap<String, List<LandmarkFingerprint>>();
        landmarks()
                .forEach(landmark -> cluesOf(landmark)
                        .forEach(clue -> index.computeIfAbsent(clue, same -> new ArrayList<>())
                                .add(landmark)));
        return index;
    }

    private static Object contentOf(LandmarkFingerprint landmark) {
        return landmark.kind() == Landmark.Kind.LINE ? landmark.text() : landmark.digest();
    }

    /** How many menus and calls the story has. */
    int menusAndCalls() {
        return (int) landmarks()
                .filter(landmark -> landmark.kind() == Landmark.Kind.MENU || landmark.kind() == Landmark.Kind.CALL)
                .count();
    }

    private static Stream<String> cluesOf(LandmarkFingerprint landmark) {
        Stream<TextFingerprint> prompt = landmark.kind() == Landmark.Kind.LINE
                ? Stream.empty()
                : landmark.before().stream().limit(1);
        Stream<TextFingerprint> texts = Stream.concat(Stream.of(landmark), landmark.options().stream())
                .flatMap(part -> Stream.of(List.of(part.text()), part.after(), part.readers()))
                .flatMap(List::stream);
        // A text's first and last two words find it again after a rewording of the rest.
        return Stream.concat(
                        Stream.concat(prompt, texts)
                                .filter(text -> !text.isBlank())
                                .flatMap(TextFingerprint::keys),
                        landmark.allLogic().stream())
                .distinct()
                .map(clue -> landmark.kind().name() + clue);
    }

    private WordFrequencies count() {
        return new WordFrequencies(
                landmarks()
                        .filter(landmark -> landmark.kind() != Landmark.Kind.COUNTER)
                        .map(LandmarkFingerprint::text)
                        .filter(text -> !text.isBlank())
                        .collect(toImmutableList()),
                landmarks()
                        .filter(landmark -> landmark.kind() != Landmark.Kind.PLACE)
                        .flatMap(landmark -> Stream.concat(
                                landmark.logic().stream(),
                                Stream.of(landmark.stableId())
                                        .filter(id -> !id.isEmpty())
                                        .map(TextFingerprint::term)))
                        .collect(toImmutableList()));
    }

    private Stream<LandmarkFingerprint> landmarks() {
        return places.values().stream()
                .flatMap(place -> place.landmarks().stream())
                .flatMap(landmark -> Stream.concat(Stream.of(landmark), landmark.options().stream()));
    }
}
