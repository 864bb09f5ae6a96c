package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.show;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Meta;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What players have stored must open in every later version. Add golden files for a new format; never change these. */
class GoldenSaveTest {
    private static final Path GOLDEN = Project.ROOT.resolve("testing/acceptance/src/test/resources/golden/format-1");

    @TempDir
    Path folder;

    @Test
    void dataFolderOpensWhole() throws IOException {
        Project.copyFolder(GOLDEN.resolve("data"), folder.resolve("data"));
        try (Kagari kagari = Kagari.builder()
                .data(folder.resolve("data"))
                .game("market")
                .player("Zoë")
                .open()) {
            assertThat(kagari.slots())
                    .allMatch(SlotEntry.Saved.class::isInstance)
                    .extracting(entry -> entry.slot().toString())
                    .containsExactly("0", "quick");
            assertThat(kagari.meta()).isEqualTo(new Meta(Set.of("left"), Map.of("visits", 1L)));
            StoryGame game = kagari.start(kagari.readStory(Project.story("market")));
            assertThat(((Position.Line) game.next()).read()).isTrue();
            for (SlotEntry entry : kagari.slots()) {
                assertThat(loaded(game.load(entry.slot())).inferences()).isEmpty();
            }
            loaded(game.load(Slot.manual(0)));
            assertIsTheGoldenGame(game);
        }
    }

    @Test
    void exportedSaveReplaysOnItsOwnStoryAndOnAPatchedOne() throws IOException {
        Path patched = Files.writeString(
                folder.resolve("patched.json"),
                Files.readString(Project.story("market")).replace("^Goodbye", "^Farewell"));
        try (Kagari kagari = Games.inMemory()) {
            kagari.importSave(GOLDEN.resolve("market.save"), Slot.quick(), false);
            for (Path story : List.of(Project.story("market"), patched)) {
                StoryGame game = kagari.start(kagari.readStory(story));
                assertThat(loaded(game.load(Slot.quick())).inferences()).isEmpty();
                assertIsTheGoldenGame(game);
            }
        }
    }

    /** Its story has two scenes that its game passed by, because the engine then held that 300 did not equal 300. */
    @Test
    void gameThatAFaultOfTheEngineHadSteeredGoesOnFromItsSnapshot() throws IOException {
        try (Kagari kagari = Games.inMemory()) {
            kagari.importSave(GOLDEN.resolve("ferry.save"), Slot.quick(), false);
            StoryGame game = kagari.start(kagari.readStory(GOLDEN.resolve("ferry.ink.json")));
            for (LoadResult.Landing landing : List.of(LoadResult.Landing.CARRIED, LoadResult.Landing.EXACT)) {
                assertThat(loaded(game.load(Slot.quick())).landing()).isEqualTo(landing);
                assertThat(game.variables()).containsEntry("yards", Value.of(180));
                assertThat(Games.View.of(game).backlog()).noneMatch(step -> step.contains("Noakes"));
                game.save(Slot.quick());
            }
        }
    }

    @Test
    void suchAGameInItsOwnSlotLoadsExactlyAndStillHasABacklog() throws IOException {
        Path slots = Files.createDirectories(folder.resolve("game-ferry/player/slots"));
        Files.copy(GOLDEN.resolve("ferry.save"), slots.resolve("0.save"));
        try (Kagari kagari = Kagari.builder().game("ferry").data(folder).open()) {
            StoryGame game = kagari.start(kagari.readStory(GOLDEN.resolve("ferry.ink.json")));
            LoadResult.Loaded loaded = loaded(game.load(Slot.manual(0)));

            assertThat(loaded.landing()).isEqualTo(LoadResult.Landing.EXACT);
            assertThat(Games.View.of(game).backlog()).hasSizeGreaterThan(20).noneMatch(step -> step.contains("Noakes"));
            assertThat(game.variables()).containsEntry("yards", Value.of(180));
            assertThat(Games.show(game.position())).isEqualTo(Games.show(loaded.position()));
        }
    }

    @Test
    void savesWithLandmarksAreCarriedAndARecoveryInOneGoesOn() throws IOException {
        Path golden = GOLDEN.resolveSibling("landmarks");
        try (Kagari kagari = Games.inMemory()) {
            StoryGame game = kagari.start(kagari.readStory(Project.story("caravan-patched")));
            for (String save : List.of("on-a-line.save", "carried.save")) {
                kagari.importSave(golden.resolve(save), Slot.quick(), true);

                assertThat(show(loaded(game.load(Slot.quick())).position())).isEqualTo("Dust hangs over the track.");
                assertThat(Games.View.of(game).backlog())
                        .containsSubsequence("Will you spare him?", "[Yes]", "Which way now?");
            }
            kagari.importSave(golden.resolve("recovering.save"), Slot.quick(), true);

            assertThat(loaded(game.load(Slot.quick())).remaining()).hasValue(2);
            game.choose(1);
            game.resume();
            assertThat(game.variables()).containsEntry("spared", Value.of(true)).containsEntry("fed", Value.of(false));
        }
    }

    private static void assertIsTheGoldenGame(StoryGame game) throws IOException {
        assertThat(show(game.position())).isEqualTo("The square. You have 35 gold.");
        assertThat(game.variables()).containsEntry("bag", Value.items(Value.of("Wares.pear")));
        assertThat(Games.View.of(game).backlog()).isEqualTo(Files.readAllLines(GOLDEN.resolve("backlog.txt")));
    }

    @Test
    void scriptsSaveReplaysWithItsAnswerAndVariables() throws IOException {
        Path golden = GOLDEN.resolveSibling("script");
        try (Kagari kagari = Games.inMemory()) {
            kagari.importSave(golden.resolve("observatory.save"), Slot.quick(), false);
            StoryGame game = kagari.start(
                    kagari.readStory(golden.resolve("main.kagari")),
                    Start.seeded(1).at(null, Value.of(true)));
            LoadResult.Loaded result = loaded(game.load(Slot.quick()));
            assertThat(result.inferences()).isEmpty();
            assertThat(result.changed()).isEmpty();
            assertThat(show(game.position())).startsWith("Eleven thousand plates");
            assertThat(game.backlog()).hasSize(17);
            assertThat(game.variables()).containsEntry("crate::night::NAME", Value.of("Zoë"));
        }
    }
}
