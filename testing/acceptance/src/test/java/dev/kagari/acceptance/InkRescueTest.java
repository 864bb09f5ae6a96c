package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.show;
import static dev.kagari.acceptance.Games.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Migrations;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.PatchCheck;
import dev.kagari.api.story.Story;
import dev.kagari.testkit.Patches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Draws, translations, defaults, recovery and carrying in ink. */
class InkRescueTest {
    private static final Path FAIR = Project.story("fair");
    private static final Path UMBRELLA = Project.story("fair-umbrella");

    @TempDir
    Path folder;

    private Kagari kagari;

    @BeforeEach
    void open() throws IOException {
        kagari = Games.inMemory();
    }

    @AfterEach
    void close() throws IOException {
        kagari.close();
    }

    private StoryGame start(Path story) {
        return kagari.start(kagari.readStory(story), Start.seeded(1));
    }

    private StoryGame savedAtTheHoops() throws IOException {
        StoryGame game =
                take(start(FAIR), "Climb the fence.", "Have your fortune told.", "Ask about money.", "Throw a hoop.");
        Games.readOn(game);
        game.save(Slot.quick());
        return game;
    }

    private static Map<String, Value> atNextChoice(StoryGame game) {
        Games.readOn(game);
        return game.variables();
    }

    @Test
    void drawsKeepTheirOutcomesThroughNewDrawsRenamesAndTranslations() throws IOException {
        Story original = kagari.readStory(FAIR);
        for (Path patch : List.of(
                Project.story("fair-dice"),
                InkEdits.withUnusedDraws(FAIR, folder),
                InkEdits.translated(FAIR, folder))) {
            StoryGame patched = start(patch);
            for (int seed = 0; seed < 30; seed++) {
                StoryGame game = take(kagari.start(original, Start.seeded(seed)), "Pay at the gate.");
                for (int round = 0; round < seed % 7; round++) {
                    take(game, "Throw a hoop.", "Aim near.", "Have your fortune told.", "Ask about love.");
                }
                Map<String, Value> saved = atNextChoice(game);
                game.save(Slot.quick());
                assertThat(loaded(patched.load(Slot.quick())).changed())
                        .as("%s, seed %s", patch, seed)
                        .isEmpty();
                // The next save is wholly the new story's, and neither its replay nor a rewind rolls again.
                patched.save(Slot.manual(0));
                kagari.exportSave(Slot.manual(0), folder.resolve("again"));
                kagari.importSave(folder.resolve("again"), Slot.manual(0), true);
                assertThat(loaded(patched.load(Slot.manual(0))).inferences()).isEmpty();
                assertThat(patched.variables()).isEqualTo(saved);
            }
        }
    }

    @Test
    void translationIsApproximateAndOneWithANewChoiceIsCarried() throws IOException {
        savedAtTheHoops();
        LoadResult.Loaded loaded =
                loaded(start(InkEdits.translated(FAIR, folder)).load(Slot.quick()));
        assertThat(show(loaded.position())).isEqualTo("[Nvz arne., Nvz sne.]");
        assertThat(loaded.inferences()).singleElement().asString().contains("translation");
        LoadResult.Loaded carried =
                loaded(start(InkEdits.translated(UMBRELLA, folder)).load(Slot.quick()));
        assertThat(carried.landing()).isEqualTo(LoadResult.Landing.CARRIED);
        assertThat(show(carried.position())).contains("Nvz arne., Nvz sne.");
    }

    @Test
    void defaultByTextAndRemovalByTextLandExactly() throws IOException {
        Map<String, Value> saved = savedAtTheHoops().variables();
        StoryGame patched = kagari.start(
                kagari.readStory(UMBRELLA),
                Start.seeded(2).withMigrations(Migrations.NONE.takeByDefault("Trust the sky.")));
        assertThat(loaded(patched.load(Slot.quick())).inferences()).isEmpty();
        assertThat(patched.variables()).isEqualTo(saved);

        patched.rewind(0);
        take(patched, "Pay at the gate.", "Buy an umbrella.", "Throw a hoop.").save(Slot.quick());
        assertThat(loaded(patched.load(Slot.quick())).inferences()).isEmpty();
        StoryGame back = kagari.start(
                kagari.readStory(FAIR), Start.seeded(2).withMigrations(Migrations.NONE.remove("Trust the sky.")));
        assertThat(back.load(Slot.quick())).isInstanceOf(LoadResult.Loaded.class);
    }

    @Test
    void carriedGameStandsAtItsChoiceInItsTunnelAndKeepsABacklogToRead() throws IOException {
        Map<String, Value> saved = savedAtTheHoops().variables();
        StoryGame game = start(UMBRELLA);
        assertThat(loaded(game.load(Slot.quick())).landing()).isEqualTo(LoadResult.Landing.CARRIED);
        assertThat(game.variables()).isEqualTo(saved);
        List<String> backlog = Games.View.of(game).backlog();
        assertThat(backlog)
                .containsSubsequence(
                        "The fair has come to the water meadow.",
                        "[Climb the fence.]",
                        "[Ask about money.]",
                        "[Throw a hoop.]");
        assertThatThrownBy(game::back).hasMessageContaining("can only be read");

        assertThat(Games.readOn(take(game, "Aim far.")))
                .startsWith("It sails over the canvas.", "She rakes the rings back in.");
        assertThat(show(game.position())).startsWith("[Watch the wrestlers., Throw a hoop.");
        game.save(Slot.manual(0));
        StoryGame again = start(UMBRELLA);
        assertThat(loaded(again.load(Slot.manual(0))).landing()).isEqualTo(LoadResult.Landing.EXACT);
        assertThat(Games.View.of(again)).isEqualTo(Games.View.of(game));
        assertThat(show(again.rewind(backlog.size() - 1))).contains("Aim far.");

        StoryGame later = start(Project.story("fair-dice"));
        assertThat(loaded(later.load(Slot.manual(0))).landing())
                .as("and it outlives the next patch")
                .isEqualTo(LoadResult.Landing.CARRIED);
        assertThat(later.variables()).isEqualTo(game.variables());
    }

    @Test
    void carryGoesOnToTheSavedLineAndWaitsToBeAskedIfWiredSo() throws IOException {
        StoryGame game = take(savedAtTheHoops(), "Aim far.");
        game.next();
        game.save(Slot.quick());
        kagari.exportSave(Slot.quick(), folder.resolve("save"));
        Path wiring = Files.writeString(folder.resolve("wiring.yaml"), "carry: false");

        try (Kagari asking = Kagari.builder().data(folder).config(wiring).open()) {
            asking.importSave(folder.resolve("save"), Slot.quick(), false);
            StoryGame patched = asking.start(asking.readStory(UMBRELLA));
            assertThat(patched.load(Slot.quick())).isInstanceOf(LoadResult.Diverged.class);
            LoadResult.Loaded loaded = loaded(patched.carry(Slot.quick()));
            assertThat(List.of(loaded.carried(), show(loaded.position())))
                    .containsExactly(true, "She rakes the rings back in.");
        }
    }

    @Test
    void carryIsRefusedWhereAnotherChoiceNowStands() throws IOException {
        savedAtTheHoops();
        Path other = Files.writeString(
                folder.resolve("other.json"),
                Files.readString(FAIR)
                        .replace("Aim near.", "Steal it.")
                        .replace("Aim far.", "Run off.")
                        .replace("The stallholder hands you a ring.", "A purse lies on the counter.")
                        .replace("It is warm.", "Nobody is looking.")
                        .replace("It sails over the canvas.", "Your heart pounds.")
                        .replace("\"bag\",\"re\"", "\"coins\",\"re\""));
        StoryGame game = start(other);
        Position before = game.position();
        assertThat(game.canCarry(Slot.quick())).isFalse();
        assertThat(((LoadResult.Diverged) game.carry(Slot.quick())).divergence().describe())
                .contains("is gone");
        assertThat(game.position()).isEqualTo(before);
    }

    @Test
    void checkDraftsTheDefaultAndTheRenameAndSaysWhatCanBeCarried() throws IOException {
        CheckReport report = PatchCheck.of(UMBRELLA).from(FAIR).playthroughs(50).run();
        assertThat(report.problems()).singleElement().satisfies(problem -> {
            assertThat(problem.message()).contains("Buy an umbrella.");
            assertThat(problem.carriable().size()).isGreaterThan(problem.saves().size() / 2);
        });
        assertThat(report.coverage().missed()).isEmpty();
        Migrations draft = Migrations.read(Files.writeString(folder.resolve("draft.yaml"), report.draft()));
        Patches.assertSavesSurvive(
                PatchCheck.of(UMBRELLA).from(FAIR).playthroughs(50).migrations(draft));
        assertThat(PatchCheck.of(Project.story("fair-dice"))
                        .from(FAIR)
                        .playthroughs(50)
                        .run()
                        .draft())
                .contains("tent: booth");
    }
}
