package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.show;
import static dev.kagari.acceptance.Games.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.Migrations;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Patches that put a draw, a menu or an option where one just like it used to be. */
class InkLookalikesTest {
    private Kagari kagari;

    @BeforeEach
    void open() throws IOException {
        kagari = Games.inMemory();
    }

    @AfterEach
    void close() throws IOException {
        kagari.close();
    }

    private StoryGame start(String story, Start start) {
        return kagari.start(kagari.readStory(Project.story(story)), start);
    }

    private StoryGame savedAfter(int seed, String... options) throws IOException {
        StoryGame game = take(start("lodge", Start.seeded(seed)), options);
        Games.readOn(game);
        game.save(Slot.quick());
        return game;
    }

    @Test
    void outcomesThatNoVariableShowsYetSurviveShiftedItemsAndAlternatives() throws IOException {
        for (int seed = 0; seed < 12; seed++) {
            StoryGame old = savedAfter(seed, "Yes");
            StoryGame patched = start("lodge-dice", Start.seeded(99));
            loaded(patched.load(Slot.quick()));
            Games.readOn(take(old, "No"));
            Games.readOn(take(patched, "No"));
            assertThat(Games.View.of(patched)).as("seed %s", seed).isEqualTo(Games.View.of(old));
        }
    }

    @Test
    void savedYesIsNotGivenToANewQuestion(@TempDir Path folder) throws IOException {
        savedAfter(1, "Yes", "No");
        assertThat(loaded(start("lodge-soup", Start.seeded(1)).load(Slot.quick()))
                        .stopped())
                .isInstanceOf(Divergence.DifferentChoice.class);
        Migrations declined = Migrations.read(Files.writeString(folder.resolve("m.yaml"), "defaults: [\"No\"]"));
        StoryGame game = start("lodge-soup", Start.seeded(1).withMigrations(declined));
        loaded(game.load(Slot.quick()));
        assertThat(Games.View.of(game).backlog())
                .containsSubsequence("The lid goes back on.", "The ink is nearly frozen.", "You find it by the smell.");
    }

    @Test
    void carryFindsItsOwnYesOrNo() throws IOException {
        savedAfter(1, "Yes");
        StoryGame game = start("lodge-soup", Start.seeded(1));
        loaded(game.carry(Slot.quick()));
        assertThat(Games.readOn(take(game, "Yes"))).startsWith("You follow the light.");
    }

    @Test
    void carryKeepsAnOptionUsedUpAlthoughItHasMoved() throws IOException {
        savedAfter(1, "Yes", "No", "Claim the lost purse.");
        StoryGame game = start("lodge-soup", Start.seeded(1));
        loaded(game.carry(Slot.quick()));
        Games.readOn(take(game, "Ask about the road."));
        assertThat(show(game.position())).isEqualTo("[Ask about the dog., Ask about the guests., Go to bed.]");
        assertThat(game.variables()).containsEntry("coins", Value.of(40));
    }
}
