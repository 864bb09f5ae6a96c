package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Loads saves of The Intercept on edited versions of it, where their true positions are known, and prints a table. */
class PatchCorpusTest {
    private enum Outcome {
        /** On the true step, with the true variables. */
        LANDED,
        /** The saved line is gone, and the load is beside where it was. */
        BESIDE,
        /** Refused, and the save does not fit. */
        REFUSED,
        /** Refused, although the save fits. */
        MISSED,
        WRONG,
        WRONG_AND_EXACT
    }

    private final Map<String, Map<Outcome, Integer>> table = new LinkedHashMap<>();
    private final Map<String, Integer> faults = new TreeMap<>();
    private final Map<String, Map<Outcome, Integer>> bySet = new LinkedHashMap<>();
    private int fitting;
    private int exact;

    @Test
    void savesLandWhereTheyTrulyAreOrAreRefused() throws IOException {
        for (String set : System.getProperty("kagari.patches", "patches").split(",", -1)) {
            tryAll(Corpus.file(set));
        }
        faults.forEach((fault, count) -> System.out.println(count + " x " + fault));
        table.forEach((kind, counts) -> System.out.printf("%-24s %s%n", kind, counts));
        bySet.forEach((set, counts) -> System.out.printf("%-24s %s%n", set, counts));
        int saves = Stream.of(Outcome.values()).mapToInt(this::total).sum();
        System.out.printf(
                "%d saves, %d fit, %d exact: %s%n",
                saves,
                fitting,
                exact,
                Stream.of(Outcome.values())
                        .map(outcome -> outcome + "=" + total(outcome))
                        .toList());

        assertThat(total(Outcome.WRONG_AND_EXACT)).isZero();
        assertThat((double) total(Outcome.WRONG) / saves).isLessThan(0.0025);
        assertThat((double) total(Outcome.LANDED) / fitting).isGreaterThanOrEqualTo(0.995);
    }

    private int total(Outcome outcome) {
        return table.values().stream()
                .mapToInt(counts -> counts.getOrDefault(outcome, 0))
                .sum();
    }

    private void tryAll(Path set) throws IOException {

        Node cases = Node.read(set.resolve("cases.json"));
        for (Node patch : cases.list("patches")) {
            try (Kagari kagari = Games.byReplayAlone()) {
                Story original = kagari.readStory(set.resolve(cases.text("original")));
                Story patched = kagari.readStory(set.resolve(patch.text("file")));
                for (Node one : patch.list("cases")) {
                    try (StoryGame game = playTo(kagari, original, one.get("save"))) {
                        game.save(Slot.quick());
                    }
                    Outcome outcome = judge(kagari, patched, patch, one.get("truth"));
                    bySet.computeIfAbsent(set.getFileName().toString(), name -> new EnumMap<>(Outcome.class))
                            .merge(outcome, 1, Integer::sum);
                    table.computeIfAbsent(patch.text("kind"), kind -> new EnumMap<>(Outcome.class))
                            .merge(outcome, 1, Integer::sum);
                }
            }
        }
    }

    private Outcome judge(Kagari kagari, Story patched, Node patch, Node truth) throws IOException {
        fitting += truth.is("fits") ? 1 : 0;
        try (StoryGame game = kagari.start(patched)) {
            LoadResult result = game.load(Slot.quick());
            Outcome outcome = truth.is("fits") ? Outcome.MISSED : Outcome.REFUSED;
            if (result instanceof LoadResult.Loaded loaded) {
                boolean sure = loaded.landing() == LoadResult.Landing.EXACT;
                exact += sure ? 1 : 0;
                if (truth.is("fits") && isAt(game, kagari, patched, patch, truth)) {
                    return Outcome.LANDED;
                } else if (!sure && truth.has("near") && isBeside(game, kagari, patched, truth)) {
                    return Outcome.BESIDE;
                }
                outcome = sure ? Outcome.WRONG_AND_EXACT : Outcome.WRONG;
            }
            if (outcome != Outcome.REFUSED) {
                faults.merge(
                        "%s on %s: %s".formatted(outcome, patch.text("kind"), summary(result, truth)), 1, Integer::sum);
            }
            return outcome;
        }
    }

    private static String summary(LoadResult result, Node truth) {
        if (result instanceof LoadResult.Diverged diverged) {
            return diverged.divergence().describe().replaceFirst(".*? this save: ", "");
        }
        var loaded = (LoadResult.Loaded) result;
        if (truth.is("fits") || truth.has("near")) {
            return "at %s, truly %s %s; %s"
                    .formatted(
                            Games.show(loaded.position()),
                            truth.get("text").value(),
                            truth.get("near").value(),
                            loaded.inferences().stream()
                                    .skip(Math.max(0, loaded.inferences().size() - 2))
                                    .toList());
        }
        String choice = "At choice " + (truth.number("after") + 1) + ",";
        return truth.text("why") + " "
                + loaded.inferences().stream()
                        .filter(text -> text.startsWith(choice) || text.contains("pause"))
                        .map(text -> text.replace(choice, ""))
                        .toList();
    }

    private static boolean isAt(StoryGame game, Kagari kagari, Story patched, Node patch, Node truth) {
        Map<String, Value> variables = patch.variables("initialVars");
        variables.putAll(truth.variables("vars"));
        try (StoryGame reference = playTo(kagari, patched, truth)) {
            return Games.View.of(game).equals(Games.View.of(reference))
                    && game.variables().equals(variables);
        }
    }

    private static boolean isBeside(StoryGame game, Kagari kagari, Story patched, Node truth) {
        try (StoryGame reference = takeChoices(kagari, patched, truth)) {
            int before = reference.backlog().size() - 1;
            Games.readOn(reference);
            List<String> landed = Games.View.of(game).backlog();
            List<String> whole = Games.View.of(reference).backlog();
            int steps = landed.size() - before;
            return steps >= (int) truth.list("near").get(0).value()
                    && steps <= (int) truth.list("near").get(1).value()
                    && whole.subList(0, landed.size()).equals(landed);
        }
    }

    static StoryGame playTo(Kagari kagari, Story story, Node position) {
        StoryGame game = takeChoices(kagari, story, position);
        int moves = position.number("steps") - (position.text("at").equals("line") ? 1 : 0);
        for (int i = 0; i < moves; i++) {
            game.next();
        }
        return game;
    }

    private static StoryGame takeChoices(Kagari kagari, Story story, Node position) {
        StoryGame game = kagari.start(story, Start.seeded(1));
        for (Node index : position.list("choices")) {
            Games.readOn(game);
            game.choose(index.number());
        }
        return game;
    }
}
