package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Namespace;
import dev.kagari.api.state.SavedGame;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What players have stored must open in every later version. Never change these files. */
class GoldenFormat2Test {
    private static final Path GOLDEN = Project.ROOT.resolve("testing/acceptance/src/test/resources/golden/format-2");

    @TempDir
    Path folder;

    private static Moment day(int number) {
        return Moment.EMPTY
                .titled("Day " + number)
                .with("day", number)
                .with("tide", number / 4.0)
                .with("bag", Value.items(Value.of("é🔥"), Value.of(number), Value.NULL));
    }

    private static Kagari with(String save) throws IOException {
        Kagari kagari = Games.inMemory();
        kagari.importSave(GOLDEN.resolve(save), Slot.quick(), false);
        return kagari;
    }

    private static void assertLoads(StateLoad result, Moment expected) {
        assertThat(result)
                .isInstanceOfSatisfying(
                        StateLoad.Loaded.class, it -> assertThat(it.moment()).isEqualTo(expected));
    }

    @Test
    void signedTeeOfFilesAndH2OpensWithItsPersistedHistory() throws IOException {
        Project.copyFolder(GOLDEN.resolve("data"), folder.resolve("data"));
        try (Kagari kagari = Kagari.builder()
                .data(folder.resolve("data"))
                .config(GOLDEN.resolve("wiring.yaml"))
                .open()) {
            assertThat(kagari.slots())
                    .allMatch(SlotEntry.Saved.class::isInstance)
                    .extracting(entry -> entry.slot().toString())
                    .containsExactly("0", "auto-0", "auto-1", "auto-2");
            StateGame game = kagari.startState();
            for (int age = 0; age < 3; age++) {
                assertLoads(game.load(Slot.auto(age)), day(12 - age));
            }
            assertLoads(game.load(Slot.manual(0)), day(12));
            for (int number = 11; number > 0; number--) {
                assertThat(game.undo()).isEqualTo(day(number));
            }
        }
    }

    @Test
    void stateKeepsWhatCanBeUndoneAndRedone() throws IOException {
        try (Kagari kagari = with("state.save")) {
            StateGame game = kagari.startState();
            assertLoads(game.load(Slot.quick()), day(2));
            assertThat(List.of(game.redo(), game.undo(), game.undo())).containsExactly(day(3), day(2), day(1));
        }
    }

    @Test
    void backlogRestoresAnEarlierLine() throws IOException {
        try (Kagari kagari = with("backlog.save")) {
            SavedGame game = kagari.startSavedGame(SavedGame.Options.DEFAULT);
            Namespace player = game.persistent("player", Map.of("trust", Value.of(-1)));
            assertThat(game.load(Slot.quick())).isInstanceOf(StateLoad.Loaded.class);
            assertThat(player.get("trust")).isEqualTo(Value.of(1));
            assertThat(game.backlog()).extracting(BacklogLine::text).containsExactly("You waited?", "Sit with me.");
            assertThat(game.restoreToHistory(game.backlog().get(0).token())).isTrue();
            assertThat(player.get("trust")).isEqualTo(Value.of(0));
        }
    }

    @Test
    void inkDrawsKeepTheirOutcomesOnAPatchedStory() throws IOException {
        for (String story : List.of("lodge", "lodge-dice")) {
            try (Kagari kagari = with("draws.save")) {
                StoryGame game = kagari.start(kagari.readStory(Project.story(story)));
                loaded(game.load(Slot.quick()));
                Games.readOn(take(game, "No"));
                assertThat(game.variables())
                        .containsEntry("stake", Value.of(299))
                        .containsEntry("thief", Value.items(Value.of("Guests.pilot")));
                assertThat(Games.View.of(game).backlog()).contains("Fog leans on the windows.");
            }
        }
    }

    @Test
    void carriedGameLoadsFromItsOrigin() throws IOException {
        try (Kagari kagari = with("carried.save")) {
            StoryGame game = kagari.start(kagari.readStory(Project.story("lodge-soup")));
            loaded(game.load(Slot.quick()));
            assertThat(Games.show(game.position()))
                    .isEqualTo("[Ask about the dog., Ask about the guests., Go to bed.]");
            assertThat(game.variables()).containsEntry("coins", Value.of(40));
        }
    }
}
