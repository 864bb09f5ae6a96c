package dev.kagari.core.match;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Suppliers;
import dev.kagari.api.story.Landmark;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.LandmarkPrint;
import dev.kagari.core.trace.PlacePrint;
import dev.kagari.core.trace.Print;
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
    private final Map<String, PlacePrint> places = new LinkedHashMap<>();
    private final Map<String, PlacePrint> withoutLines = new HashMap<>();
    private final Map<String, LandmarkPrint> byId = new HashMap<>();
    private final Map<String, LandmarkPrint> menuByOption = new HashMap<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private final Supplier<Rarity> rarity = Suppliers.memoize(this::count);
    private final Supplier<Map<String, List<LandmarkPrint>>> byClue = Suppliers.memoize(this::indexClues);

    /** The saves of one old story ask about the same pairs, as in a check or on a server. */
    private final Map<Comparison, Agreement> agreements = new ConcurrentHashMap<>();

    private final Map<Comparison, int[]> optionPairs = new ConcurrentHashMap<>();

    private record Comparison(long old, String now) {}

    private StoryIndex(Story story) {
        List<Landmark> own = story.landmarks();
        knowsMenus = !own.isEmpty();
        List<Landmark> landmarks = knowsMenus ? own : SiteLandmarks.of(story.sites());
        var byPlace = new LinkedHashMap<String, List<LandmarkPrint>>();
        List<LandmarkPrint> all = landmarks.stream().map(LandmarkPrint::of).toList();
        Map<Object, Long> alike = all.stream().collect(groupingBy(StoryIndex::essenceOf, Collectors.counting()));
        for (LandmarkPrint landmark : all) {
            LandmarkPrint print = alike.getOrDefault(essenceOf(landmark), 0L) > 1 ? landmark.withTwin() : landmark;
            List<LandmarkPrint> siblings = byPlace.computeIfAbsent(print.place(), name -> new ArrayList<>());
            positions.put(print.id(), siblings.size());
            siblings.add(print);
            byId.put(print.id(), print);
            for (LandmarkPrint option : print.options()) {
                byId.put(option.id(), option);
                menuByOption.put(option.id(), print);
            }
        }
        byPlace.forEach((name, prints) -> {
            var place = new PlacePrint(name, List.copyOf(prints));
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

    public List<PlacePrint> all() {
        return List.copyOf(places.values());
    }

    /** What a save keeps of some places: no lines, except around the saved one. */
    public List<PlacePrint> describe(Set<String> names, String savedLine) {
        String linePlace = savedLine.isEmpty()
                ? null
                : find(savedLine).map(LandmarkPrint::place).orElse(null);
        return Stream.concat(names.stream(), Stream.ofNullable(linePlace))
                .distinct()
                .sorted()
                .map(name -> name.equals(linePlace)
                        ? requireNonNull(places.get(name)).withLinesNear(savedLine, LINES_AROUND)
                        : withoutLines.get(name))
                .filter(Objects::nonNull)
                .toList();
    }

    public Optional<LandmarkPrint> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    public Optional<LandmarkPrint> menuOf(String option) {
        return Optional.ofNullable(menuByOption.get(option));
    }

    public Stream<LandmarkPrint> menusOf(List<String> options) {
        return options.stream().flatMap(option -> menuOf(option).stream());
    }

    boolean hasPlace(String name) {
        return places.containsKey(name);
    }

    public List<LandmarkPrint> in(@Nullable String place) {
        PlacePrint found = places.get(place);
        return found == null ? List.of() : found.landmarks();
    }

    /** Among the landmarks of its place. */
    public int positionOf(LandmarkPrint landmark) {
        return requireNonNull(positions.get(landmark.id()));
    }

    Agreement agreement(LandmarkPrint old, LandmarkPrint now) {
        return remembered(agreements, old, now, () -> new Clues(rarity()).of(old, now));
    }

    /** See {@link OptionPairs#of}. Do not change the result. */
    int[] pairOptions(LandmarkPrint old, LandmarkPrint now) {
        return remembered(optionPairs, old, now, () -> OptionPairs.of(rarity(), old.options(), now.options()));
    }

    private static <T> T remembered(Map<Comparison, T> known, LandmarkPrint old, LandmarkPrint now, Supplier<T> work) {
        if (known.size() > MOST_REMEMBERED) {
            known.clear();
        }
        return known.computeIfAbsent(new Comparison(old.digest(), now.id()), same -> work.get());
    }

    public Rarity rarity() {
        return rarity.get();
    }

    /** The landmarks of one's kind, anywhere in the story, that have a rare text or term in common with it. */
    Stream<LandmarkPrint> sharingAClueWith(LandmarkPrint landmark) {
        return cluesOf(landmark)
                .map(clue -> byClue.get().getOrDefault(clue, List.of()))
                .filter(found -> found.size() <= MOST_WITH_A_CLUE)
                .flatMap(List::stream);
    }

    private Map<String, List<LandmarkPrint>> indexClues() {
        var index = new HashMap<String, List<LandmarkPrint>>();
        landmarks()
                .forEach(landmark -> cluesOf(landmark)
                        .forEach(clue -> index.computeIfAbsent(clue, same -> new ArrayList<>())
                                .add(landmark)));
        return index;
    }

    private static Object essenceOf(LandmarkPrint landmark) {
        return landmark.kind() == Landmark.Kind.LINE ? landmark.text() : landmark.digest();
    }

    /** How many menus and calls the story has. */
    int turns() {
        return (int) landmarks()
                .filter(landmark -> landmark.kind() == Landmark.Kind.MENU || landmark.kind() == Landmark.Kind.CALL)
                .count();
    }

    private static Stream<String> cluesOf(LandmarkPrint landmark) {
        Stream<Print> prompt = landmark.kind() == Landmark.Kind.LINE
                ? Stream.empty()
                : landmark.before().stream().limit(1);
        Stream<Print> texts = Stream.concat(Stream.of(landmark), landmark.options().stream())
                .flatMap(part -> Stream.of(List.of(part.text()), part.after(), part.readers()))
                .flatMap(List::stream);
        // A text's first and last two words find it again after a rewording of the rest.
        return Stream.concat(
                        Stream.concat(prompt, texts)
                                .filter(text -> !text.isBlank())
                                .flatMap(Print::keys),
                        landmark.allLogic().stream())
                .distinct()
                .map(clue -> landmark.kind().name() + clue);
    }

    private Rarity count() {
        return new Rarity(
                landmarks()
                        .filter(landmark -> landmark.kind() != Landmark.Kind.COUNTER)
                        .map(LandmarkPrint::text)
                        .filter(text -> !text.isBlank())
                        .toList(),
                landmarks()
                        .filter(landmark -> landmark.kind() != Landmark.Kind.PLACE)
                        .flatMap(landmark -> Stream.concat(
                                landmark.logic().stream(),
                                Stream.of(landmark.stableId())
                                        .filter(id -> !id.isEmpty())
                                        .map(Print::term)))
                        .toList());
    }

    private Stream<LandmarkPrint> landmarks() {
        return places.values().stream()
                .flatMap(place -> place.landmarks().stream())
                .flatMap(landmark -> Stream.concat(Stream.of(landmark), landmark.options().stream()));
    }
}
