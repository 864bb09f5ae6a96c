package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** ink's own saved state, imported and loaded, beside what blade-ink makes of it. */
class InkStateImportTest {
    private static final int CHOICES_COMPARED = 3;

    @TempDir
    Path folder;

    /** blade-ink alone. */
    private static final class Blade {
        final com.bladecoder.ink.runtime.Story ink;

        Blade(Path file) throws Exception {
            ink = new com.bladecoder.ink.runtime.Story(Files.readString(file).replace("\uFEFF", ""));
            ink.bindExternalFunction("pay", arguments -> null);
            ink.setAllowExternalFunctionFallbacks(true);
        }

        List<String> options() {
            return ink.getCurrentChoices().stream()
                    .map(choice -> choice.getText().trim())
                    .toList();
        }

        boolean take(String option) throws Exception {
            ink.continueMaximally();
            int index = options().indexOf(option);
            if (index >= 0) {
                ink.chooseChoiceIndex(index);
            }
            return index >= 0;
        }

        List<String> future() {
            var steps = new ArrayList<String>();
            try {
                for (int choice = 0; choice < CHOICES_COMPARED; choice++) {
                    ink.continueMaximally()
                            .lines()
                            .map(String::trim)
                            .filter(line -> !line.isEmpty())
                            .forEach(steps::add);
                    if (options().isEmpty()) {
                        break;
                    }
                    steps.add(options().toString());
                    ink.chooseChoiceIndex(0);
                }
            } catch (Exception e) {
                steps.add("failed");
            }
            return steps;
        }
    }

    /** Null if it is refused. */
    private StoryGame imported(Kagari kagari, Story story, String state) throws IOException {
        assertThat(kagari.importSave(Files.writeString(folder.resolve("state.json"), state), Slot.quick(), true))
                .isInstanceOf(ImportResult.Imported.class);
        StoryGame game = kagari.start(story, Start.seeded(1).withFunction("pay", arguments -> Value.NULL));
        return game.load(Slot.quick()) instanceof LoadResult.Loaded loaded && loaded.carried() ? game : null;
    }

    private static List<String> future(StoryGame game) {
        var steps = new ArrayList<String>();
        try (game) {
            for (int choice = 0; choice < CHOICES_COMPARED; choice++) {
                steps.addAll(Games.readOn(game));
                if (game.position() instanceof Position.End) {
                    break;
                }
                steps.add(Games.show(game.position()));
                game.choose(0);
            }
        } catch (StoryException e) {
            steps.add("failed");
        }
        return steps;
    }

    private static String stateAtTheSmiths() throws Exception {
        var blade = new Blade(Project.story("smith"));
        blade.ink.choosePathString("smith");
        blade.take("Ask about the mine");
        blade.ink.continueMaximally();
        return blade.ink.getState().toJson();
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 9, 10})
    @SuppressWarnings("unchecked")
    void usedOptionStaysUsedBehindAnInsertedOneAndTheGameSavesOn(int version) throws Exception {
        Map<String, Object> state = new LinkedHashMap<>(JSON.std.mapFrom(stateAtTheSmiths()));
        state.put("inkSaveVersion", version);
        if (version == 8) {
            state.putAll(
                    ((Map<String, Map<String, Object>>) state.remove("flows")).get(state.remove("currentFlowName")));
            state.put("callstackThreads", state.remove("callstack"));
        }

        try (Kagari kagari = Games.inMemory()) {
            StoryGame game = imported(
                    kagari, kagari.readStory(Project.story("smith-patched")), "\uFEFF" + JSON.std.asString(state));
            game.save(Slot.manual(0));
            Games.loaded(game.load(Slot.manual(0)));

            assertThat(Games.show(game.position())).isEqualTo("[Admire the forge, Buy a blade, Leave]");
            assertThat(game.variables()).containsEntry("trust", Value.of(1));
            assertThat(Games.readOn(Games.take(game, "Leave"))).containsExactly("Visit 1 is over.");
        }
    }

    @Test
    void stateOfAnotherStoryDoesNotLoad() throws Exception {
        try (Kagari kagari = Games.inMemory()) {
            kagari.importSave(Files.writeString(folder.resolve("state.json"), stateAtTheSmiths()), Slot.quick(), true);

            assertThat(kagari.start(kagari.readStory(Project.FERRY)).load(Slot.quick()))
                    .isInstanceOf(LoadResult.Diverged.class);
        }
    }

    /** The truth is what follows the same choices in a new game of the patched story, where those can be made. */
    @Test
    void isNeverWrongWhereBladeInkIsRight() throws Exception {
        Path patches = Corpus.file("patches");
        var random = new Random(Long.getLong("kagari.seed", 1));
        var right = new TreeMap<String, Integer>();
        var worse = new ArrayList<String>();
        try (Kagari kagari = Games.inMemory();
                Stream<Path> files = Files.list(patches)) {
            for (Path patched : files.filter(file -> file.toString().endsWith(".ink.json"))
                    .sorted()
                    .toList()) {
                Story story = kagari.readStory(patched);
                for (int run = 0; run < Integer.getInteger("kagari.importRuns", 6); run++) {
                    var old = new Blade(patches.resolve("original.ink.json"));
                    var truth = new Blade(patched);
                    if (canPlayBoth(old, truth, random)) {
                        String state = old.ink.getState().toJson();
                        List<String> expected = truth.future();
                        StoryGame game = imported(kagari, story, state);
                        boolean isOurs = game != null && future(game).equals(expected);
                        boolean isTheirs = futureInBladeInk(patched, state).equals(expected);
                        Map.of("saves", true, "refused", game == null, "Kagari", isOurs, "blade-ink", isTheirs)
                                .forEach((who, is) -> right.merge(who, is ? 1 : 0, Integer::sum));
                        if (isTheirs && !isOurs) {
                            worse.add(
                                    patched.getFileName() + " " + run + " " + old.options() + old.ink.getCurrentText());
                        }
                    }
                }
            }
        }

        System.out.println("Imported ink states that go on rightly: " + right);
        assertThat(worse).isEmpty();
        assertThat(right.get("Kagari")).isGreaterThan(right.get("blade-ink"));
    }

    private static List<String> futureInBladeInk(Path story, String state) {
        try {
            var blade = new Blade(story);
            blade.ink.getState().loadJson(state);
            return blade.future();
        } catch (Exception e) {
            return List.of("failed");
        }
    }

    private static boolean canPlayBoth(Blade old, Blade patched, Random random) throws Exception {
        try {
            return playBoth(old, patched, random);
        } catch (com.bladecoder.ink.runtime.StoryException deadEnd) {
            return false;
        }
    }

    /** To a choice, or one line past it. False if the patched story cannot follow. */
    private static boolean playBoth(Blade old, Blade patched, Random random) throws Exception {
        for (int choices = 1 + random.nextInt(25); choices > 0; choices--) {
            old.ink.continueMaximally();
            if (old.options().isEmpty()) {
                return false;
            }
            String option = old.options().get(random.nextInt(old.options().size()));
            if (!old.take(option) || !patched.take(option)) {
                return false;
            }
        }
        if (random.nextBoolean()) {
            old.ink.continueMaximally();
            patched.ink.continueMaximally();
            return true;
        }
        return old.ink.Continue().equals(patched.ink.Continue()) && old.ink.canContinue() == patched.ink.canContinue();
    }
}
