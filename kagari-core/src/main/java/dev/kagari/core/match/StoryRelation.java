package dev.kagari.core.match;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.toSet;

import dev.kagari.api.story.Site;
import dev.kagari.api.story.Story;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.StoryFingerprint;
import dev.kagari.core.trace.TextFingerprint;
import dev.kagari.core.trace.Trace;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a story is related to the one that a save was made on, going by the words and names that they share. */
public enum StoryRelation {
    /** A version of it, or there is too little to tell. */
    VERSION,
    /** A version in which hardly a text is left, as after a translation. */
    TRANSLATION,
    /** The same, and a few choices have come or gone as well. */
    REVISED_TRANSLATION,
    UNRELATED;

    private static final int SAMPLED = 24;
    private static final double MOST_KEPT = 0.1;
    private static final int MOST_SHARED = 100;
    /** Two unrelated stories may both say "Yes" and "The end". */
    private static final int FEWEST_WORDS = 3;

    private static final Map<Story, Contents> KNOWN = Collections.synchronizedMap(new WeakHashMap<>());

    private record Contents(Set<String> texts, Set<String> places, StoryFingerprint.Sample sample) {}

    /** Empty if the engine cannot tell what is written in its stories. */
    public static Optional<StoryFingerprint.Sample> sampleOf(Story story) {
        return Optional.of(contentsOf(story).sample).filter(sample -> sample.size() > 0);
    }

    /** {@code id} is the one that the game has given this story, or null. */
    public static StoryRelation of(Recording saved, Story story, @Nullable String id, UnaryOperator<String> rename) {
        boolean isDeclared = id != null && saved.story().isDeclared();
        if (!saved.engine().equals(story.engine())
                || (isDeclared && !rename.apply(saved.story().name()).equals(id))) {
            return UNRELATED;
        }
        if (saved.scriptHash().equals(story.hash()) || contentsOf(story).sample.size() == 0) {
            return VERSION;
        }
        Contents now = contentsOf(story);
        Optional<StoryFingerprint.Sample> sample = saved.story().sample().get();
        // A trace has its texts as they were shown, with whatever play put into them, so a single one must do.
        if (sample.isEmpty() && textsOf(saved.trace()).anyMatch(now.texts::contains)) {
            return VERSION;
        }
        StoryFingerprint.Sample then = sample.orElseGet(() -> sampleOf(saved.trace()));
        double texts = share(then.texts(), now.texts::contains);
        if (texts >= 0.25) {
            return VERSION;
        }
        double places = share(then.places(), place -> now.places.contains(rename.apply(place)));
        double variables = share(
                saved.variables().keySet(),
                name -> StoryFeatures.outlineOf(story).names().contains(rename.apply(name)));
        boolean hasNoPlaces = then.places().isEmpty() && (now.places.isEmpty() || then.size() == 0);
        boolean isRelated = isDeclared
                || (places >= 0.5
                        && (saved.variables().isEmpty()
                                || variables > 0
                                || then.places().size() > 2))
                || (variables >= 0.5 && (then.size() == now.sample.size() || then.size() == 0 || hasNoPlaces))
                || (hasNoPlaces && saved.variables().isEmpty());
        if (!isRelated) {
            return UNRELATED;
        }
        int choices = now.sample.choices();
        if (!then.texts().isEmpty()
                && (then.size() == 0 ? then.texts().size() > 2 * FEWEST_WORDS : then.choices() == choices)) {
            return TRANSLATION;
        }
        // A story that has been rewritten has other words too, but its positions mean nothing.
        return then.size() > 0
                        && !then.texts().isEmpty()
                        && texts < MOST_KEPT
                        && Math.abs(then.choices() - choices) <= 1 + choices / 4
                ? REVISED_TRANSLATION
                : VERSION;
    }

    public boolean isTranslation() {
        return this == TRANSLATION || this == REVISED_TRANSLATION;
    }

    private static double share(Collection<String> items, Predicate<String> isThere) {
        return items.isEmpty() ? 0 : (double) items.stream().filter(isThere).count() / items.size();
    }

    /** For a save without a sample. Its size is not known. */
    private static StoryFingerprint.Sample sampleOf(Trace trace) {
        var places = new HashSet<String>();
        for (Segment segment : trace.segments()) {
            if (segment.stop() instanceof Stop.Menu menu) {
                places.add(menu.place());
            } else if (segment.stop() instanceof Stop.Line line) {
                places.add(line.place());
            }
        }
        places.remove("");
        return new StoryFingerprint.Sample(
                textsOf(trace).distinct().collect(toImmutableList()), List.copyOf(places), List.of(), 0, 0);
    }

    /** The hashes of those with more than one word. */
    private static Stream<String> textsOf(Trace trace) {
        return trace.segments().stream()
                .flatMap(segment -> Stream.concat(
                        segment.leads().stream(),
                        segment.stop() instanceof Stop.Menu menu
                                ? menu.options().stream()
                                : segment.stop() instanceof Stop.Line line ? Stream.of(line.text()) : Stream.empty()))
                .filter(text -> text.wordCodes().length > 1)
                .map(TextFingerprint::hash);
    }

    private static Contents contentsOf(Story story) {
        Contents contents = KNOWN.get(story);
        if (contents == null) {
            List<Site> sites = StoryFeatures.sitesOf(story);
            List<TextFingerprint> texts = Stream.concat(
                            sites.stream()
                                    .filter(site -> site.kind() != Site.Kind.CHOICE)
                                    .map(Site::text),
                            StoryFeatures.outlineOf(story).options().stream()
                                    .flatMap(option -> Stream.ofNullable(option.text())))
                    .map(TextFingerprint::of)
                    .collect(toImmutableList());
            Set<String> places = sites.stream()
                    .map(Site::place)
                    .filter(place -> !place.isEmpty())
                    .collect(toSet());
            contents = new Contents(
                    texts.stream().map(TextFingerprint::hash).collect(toSet()), places, sample(story, texts, places));
            KNOWN.put(story, contents);
        }
        return contents;
    }

    private static int choicesIn(Story story) {
        StoryIndex index = StoryIndex.of(story);
        return index.knowsMenus()
                ? index.menusAndCalls()
                : (int) StoryFeatures.sitesOf(story).stream()
                        .filter(site -> site.kind() != Site.Kind.LINE)
                        .count();
    }

    private static StoryFingerprint.Sample sample(Story story, List<TextFingerprint> texts, Set<String> places) {
        List<TextFingerprint> telling = texts.stream()
                .filter(text -> text.wordCodes().length >= FEWEST_WORDS)
                .collect(toImmutableList());
        return new StoryFingerprint.Sample(
                (telling.size() < FEWEST_WORDS ? texts : telling)
                        .stream()
                                .map(TextFingerprint::hash)
                                .distinct()
                                .sorted()
                                .limit(SAMPLED)
                                .collect(toImmutableList()),
                places.stream()
                        .filter(place -> !place.isEmpty())
                        .sorted(Comparator.comparing(TextFingerprint::term).thenComparing(Comparator.naturalOrder()))
                        .limit(SAMPLED / 2)
                        .collect(toImmutableList()),
                places.stream()
                        .filter(place -> StoryFeatures.isShared(story, place))
                        .sorted()
                        .limit(MOST_SHARED)
                        .collect(toImmutableList()),
                StoryFeatures.sitesOf(story).size(),
                choicesIn(story));
    }
}
