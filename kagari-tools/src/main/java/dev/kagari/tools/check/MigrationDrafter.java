package dev.kagari.tools.check;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Migrations;
import dev.kagari.api.Start;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.replay.DivergencePoint;
import dev.kagari.core.replay.StoryLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds migrations that would help: it guesses at each break, and keeps the guess that changes the player's game least. */
final class MigrationDrafter {
    private static final int MOST_FOR_A_SAVE = 50;

    /** How many later breaks are guessed at, to see what a removal leads to. */
    private static final int LOOKAHEAD = 6;

    /** How many saves are loaded to pick between guesses. A short one may end before their effects show. */
    private static final int SAVES_WEIGHED = 20;

    private static final int HARM_OF_NOT_LOADING = 1000;

    /** Of two trials, the greater is the better. */
    private static final Comparator<Trial> QUALITY = Comparator.comparingInt(Trial::reach)
            .thenComparingInt(trial -> -trial.migrations.removed().size())
            .thenComparingInt(trial -> -trial.changed())
            .thenComparingInt(trial -> -trial.inferred());

    /** One save's load with one draft. */
    private record Trial(
            Migrations migrations,
            StoryLoader loader,
            StoryLoader.Outcome outcome,
            @Nullable DivergencePoint stop) {
        int reach() {
            return outcome instanceof StoryLoader.Arrived ? Integer.MAX_VALUE : stop == null ? -1 : stop.segment();
        }

        int changed() {
            return outcome instanceof StoryLoader.Arrived arrived
                    ? arrived.changed().size()
                    : 0;
        }

        int inferred() {
            return outcome instanceof StoryLoader.Arrived arrived
                    ? arrived.inferences().size()
                    : 0;
        }
    }

    private final Story story;
    private final Start start;
    private final MigrationGuesses guesses;
    private final Consumer<String> notes;
    private List<SaveUnderTest> sample = List.of();
    /** For the defaults that were guessed at each break, the others that would have passed it. */
    private final Map<List<String>, List<List<String>>> rivals = new LinkedHashMap<>();

    private final Set<String> withheld = new TreeSet<>();

    MigrationDrafter(Story story, Start start, List<String> oldChoices, Consumer<String> notes) {
        this.story = story;
        this.start = start;
        this.notes = notes;
        guesses = new MigrationGuesses(story, oldChoices);
    }

    /** {@code diverged} has the longest save first, since one that stands at a changed choice says nothing of what was chosen there. {@code moved} holds the places that replay found under other names, whose read flags need a rename. */
    Migrations draft(Migrations declared, List<SaveUnderTest> diverged, Map<String, String> moved) {
        Migrations draft = declared;
        sample = diverged;
        var places = new TreeMap<>(moved);
        for (SaveUnderTest tested : sample) {
            Trial last = passBreaks(tested, load(tested, draft), MOST_FOR_A_SAVE, true);
            if (last.outcome instanceof StoryLoader.Arrived) {
                last.loader.movedPlaces().forEach(places::putIfAbsent);
            }
            draft = last.migrations;
        }
        draft = withLeastHarmfulDefaults(draft);
        for (var place : places.entrySet()) {
            if (!guesses.isInStory(draft.current(place.getKey()))) {
                draft = guesses.renamed(draft, place.getKey(), place.getValue())
                        .findFirst()
                        .orElse(draft);
            }
        }
        withheld.removeAll(draft.removed());
        withheld.forEach(choice -> notes.accept(String.format(
                "Nothing is drafted for %s, since a default in its place would replace what players chose. If it has become another choice, declare that and its options under \"renames\".",
                choice)));
        return draft;
    }

    /** {@code isWeighing} is false for a look ahead, whose guesses are not kept. */
    private Trial passBreaks(SaveUnderTest tested, Trial first, int most, boolean isWeighing) {
        Trial trial = first;
        for (int passed = 0; passed < most; passed++) {
            List<Trial> ways = waysPast(tested, trial, isWeighing);
            if (ways.isEmpty()) {
                break;
            }
            Trial best = Collections.max(ways, QUALITY);
            if (isWeighing) {
                int known = trial.migrations.defaults().size();
                rivals.put(
                        defaultsAfter(known, best),
                        ways.stream().map(way -> defaultsAfter(known, way)).collect(toImmutableList()));
            }
            trial = best;
        }
        return trial;
    }

    /** A default's effects show only once every break is passed, and only in some saves. */
    private Migrations withLeastHarmfulDefaults(Migrations draft) {
        Migrations best = draft;
        int least = rivals.isEmpty() ? 0 : harmOf(draft);
        for (var guess : rivals.entrySet()) {
            Migrations before = best;
            for (List<String> rival : guess.getValue()) {
                if (least > 0 && !rival.isEmpty() && !guess.getKey().isEmpty() && !rival.equals(guess.getKey())) {
                    var defaults = new ArrayList<>(before.defaults());
                    defaults.removeAll(guess.getKey());
                    defaults.addAll(rival);
                    var other = new Migrations(
                            before.renames(),
                            defaults,
                            before.removed(),
                            before.arguments(),
                            before.unchecked(),
                            before.sources());
                    int harm = harmOf(other);
                    best = harm < least ? other : best;
                    least = Math.min(least, harm);
                }
            }
        }
        return best;
    }

    private int harmOf(Migrations draft) {
        return IntStream.range(0, sample.size())
                .filter(i -> i % (1 + sample.size() / SAVES_WEIGHED) == 0)
                .mapToObj(i -> load(sample.get(i), draft))
                .mapToInt(trial -> trial.outcome instanceof StoryLoader.Arrived ? trial.changed() : HARM_OF_NOT_LOADING)
                .sum();
    }

    private static List<String> defaultsAfter(int known, Trial way) {
        return way.migrations
                .defaults()
                .subList(known, way.migrations.defaults().size());
    }

    private Trial lookAhead(SaveUnderTest tested, Trial way) {
        return passBreaks(tested, load(tested, way.migrations), LOOKAHEAD, false);
    }

    /** The guesses that take the save further. One that drops its decision counts only if none keeps that. */
    private List<Trial> waysPast(SaveUnderTest tested, Trial stuck, boolean isWeighing) {
        List<Trial> single = guess(tested, stuck);
        var ways = new ArrayList<>(single);
        // Two changes may meet at one choice, and then neither guess helps by itself.
        single.stream().filter(way -> way.reach() == stuck.reach()).forEach(way -> ways.addAll(guess(tested, way)));
        ways.removeIf(way -> way.reach() <= stuck.reach());
        if (ways.stream().anyMatch(way -> removedBy(stuck, way).isEmpty())) {
            ways.removeIf(way -> !removedBy(stuck, way).isEmpty());
        } else if (isWeighing && replacesDecision(stuck, ways)) {
            ways.forEach(way -> withheld.addAll(removedBy(stuck, way)));
            return List.of();
        }
        return ways;
    }

    /** Whether a new choice stands where a dropped one stood, and no default for it gives players the same variables. */
    private boolean replacesDecision(Trial stuck, List<Trial> ways) {
        DivergencePoint at = stuck.stop;
        return at != null
                && at.found() instanceof Step.Choice
                && !at.foundIsRecorded()
                && !ways.isEmpty()
                && ways.stream().allMatch(this::changesAnySave);
    }

    /** The defaults that suit the first saves must do for the rest. */
    private boolean changesAnySave(Trial way) {
        Trial last = way;
        for (SaveUnderTest tested : sample) {
            last = lookAhead(tested, last);
            if (last.changed() > 0) {
                return true;
            }
        }
        return false;
    }

    private List<Trial> guess(SaveUnderTest tested, Trial stuck) {
        return stuck.outcome instanceof StoryLoader.Diverged failure
                ? guesses.at(stuck.migrations, failure.divergence(), stuck.stop, tested.trace())
                        .filter(guess -> !guess.equals(stuck.migrations))
                        .map(guess -> load(tested, guess))
                        .collect(toImmutableList())
                : List.of();
    }

    private static List<String> removedBy(Trial before, Trial after) {
        return after.migrations.removed().stream()
                .filter(name -> !before.migrations.removed().contains(name))
                .collect(toImmutableList());
    }

    private Trial load(SaveUnderTest tested, Migrations migrations) {
        StoryLoader loader = tested.loader(story, start.withMigrations(migrations));
        StoryLoader.Outcome outcome = loader.replay(false);
        return new Trial(
                migrations,
                loader,
                outcome,
                outcome instanceof StoryLoader.Diverged failure
                        ? failure.at().get().orElse(null)
                        : null);
    }
}
