package dev.kagari.acceptance.generated;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One story, one patch and a few saves of one playthrough, on which to try loaders. */
final class Trial implements AutoCloseable {
    /** Puts a new game on the patched story at a save, or refuses. */
    interface Loader {
        Loader DEFAULT = (game, slot, save) -> game.load(slot);

        LoadResult load(StoryGame game, Slot slot, Save save) throws IOException;
    }

    private static final int SAVES = 6;

    private final long seed;
    private final Patch patch;
    private final Language language;
    private final Playthrough play;
    private final Path oldFile;
    private final Path newFile;
    private final Kagari kagari;
    private final Story patched;
    private final Map<Integer, Save> saves = new TreeMap<>();

    Trial(long seed, Patch patch, Language language, Path folder) throws IOException {
        this.seed = seed;
        this.patch = patch;
        this.language = language;
        play = Playthrough.random(patch.before(), new Random(new Random(~seed).nextLong()), SAVES);
        oldFile = language.write(patch.before().plot, folder.resolve("old"));
        newFile = language.write(patch.after().plot, folder.resolve("new"));
        kagari = open(folder, play.steps().size() + 1);
        patched = kagari.readStory(newFile);
        try (StoryGame game = kagari.start(
                kagari.readStory(oldFile), ExternalResults.beforePatch().start(seed))) {
            var played = new KagariGame(game, language);
            int at = 0;
            for (int step : play.savedSteps()) {
                play.follow(played, at, step);
                at = step;
                game.save(slot(step));
                saves.put(step, Save.of(play, step, played));
            }
        }
    }

    private static Kagari open(Path folder, int slots) throws IOException {
        Kagari.Builder builder = Kagari.builder()
                .game("generated")
                .backend("memory")
                .manualSlots(slots)
                .autoSlots(0)
                .onWarning(warning -> {});
        String carry = System.getProperty("kagari.carry");
        if (carry != null) {
            builder.config(Files.writeString(folder.resolve("wiring.yaml"), "carry: " + carry));
        }
        return builder.open();
    }

    List<Finding> load(Loader loader) throws IOException {
        var findings = new ArrayList<Finding>();
        for (int step : play.savedSteps()) {
            Save save = saves.get(step);
            var judge = new Judge(patch, save, language);
            Verdict verdict;
            try (StoryGame game = newGame()) {
                LoadResult result = loader.load(game, slot(step), save);
                if (result instanceof LoadResult.Loaded) {
                    requireItSavesAgain(game);
                }
                verdict = result instanceof LoadResult.Loaded loaded
                        ? withLanding(judge.judge(game, loaded.landing()), loaded)
                        : judge.refusal(
                                ((LoadResult.Diverged) result).divergence().describe());
            } catch (RuntimeException e) {
                verdict = crash(e);
            }
            Truth truth = judge.truth();
            boolean owed = language == Language.INK ? truth.placeExists() : truth.pathIsUntouched();
            findings.add(new Finding(seed, patch, step, save, verdict, owed));
        }
        return findings;
    }

    /** A recovery that answers nothing by itself counts as approximate, however far it comes. */
    Finding recover(int step) throws IOException {
        Save save = saves.get(step);
        Verdict verdict;
        try (StoryGame game = newGame()) {
            verdict = new RecoveryJudge(patch, save)
                    .fault(game, slot(step))
                    .map(why -> new Verdict(Outcome.WRONG_DECISION, why))
                    .orElse(new Verdict(Outcome.APPROXIMATE, ""));
        } catch (RuntimeException e) {
            verdict = crash(e);
        }
        return new Finding(seed, patch, step, save, verdict, false);
    }

    /** Makes the same saves with ink's own {@code toJson}, and loads them with {@code loadJson}. */
    List<Finding> loadWithInkAlone() throws Exception {
        var findings = new ArrayList<Finding>();
        PlainInkGame game = PlainInkGame.start(Files.readString(oldFile));
        String json = Files.readString(newFile);
        int at = 0;
        for (int step : play.savedSteps()) {
            play.follow(game, at, step);
            at = step;
            Save save = Save.of(play, step, game);
            var judge = new Judge(patch, save, language);
            Verdict verdict;
            try {
                verdict = judge.judge(
                        PlainInkGame.load(json, game.save(), save.moment().isLine()));
            } catch (Exception e) {
                verdict = judge.refusal(e.toString());
            }
            findings.add(
                    new Finding(seed, patch, step, save, verdict, judge.truth().placeExists()));
        }
        return findings;
    }

    /** Whatever a load has made of a game, its next save is wholly the new story's. */
    private void requireItSavesAgain(StoryGame game) throws IOException {
        game.save(Slot.quick());
        try (StoryGame again = newGame()) {
            LoadResult result = again.load(Slot.quick());
            if (!(result instanceof LoadResult.Loaded loaded)
                    || loaded.landing() != LoadResult.Landing.EXACT
                    || !again.variables().equals(game.variables())
                    || !again.backlog().equals(game.backlog())) {
                throw new IllegalStateException("The game's next save does not load as it was: " + result);
            }
        }
    }

    /** The seed is another, so that a load which rolls again is seen to. */
    private StoryGame newGame() {
        return kagari.start(patched, ExternalResults.afterPatch().start(~seed));
    }

    private static Verdict withLanding(Verdict verdict, LoadResult.Loaded loaded) {
        return new Verdict(
                verdict.outcome(), "%s (landed %s %s)".formatted(verdict.why(), loaded.landing(), loaded.inferences()));
    }

    private static Verdict crash(RuntimeException e) {
        return new Verdict(
                Outcome.CRASHED,
                e + " at " + Stream.of(e.getStackTrace()).limit(3).toList());
    }

    private static Slot slot(int step) {
        return Slot.manual(step + 1);
    }

    @Override
    public void close() throws IOException {
        kagari.close();
    }
}
