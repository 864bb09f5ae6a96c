package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.readOn;
import static dev.kagari.acceptance.Games.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The corners in which blade-ink, left to itself, would hang, lose a line, or save something else than it had. */
class InkTrapsTest {
    private Kagari kagari;

    private StoryGame start(String entry) throws IOException {
        kagari = Games.inMemory();
        return kagari.start(
                kagari.readStory(Project.story("traps")), Start.seeded(1).at(entry));
    }

    @AfterEach
    void close() throws IOException {
        kagari.close();
    }

    private static void saveAndLoad(StoryGame game) throws IOException {
        game.save(Slot.quick());
        loaded(game.load(Slot.quick()));
    }

    @Test
    void fallbackOptionStaysHiddenAfterALoad() throws IOException {
        StoryGame game = start("fallback");
        game.next();
        saveAndLoad(game);
        assertThat(show(game.position())).isEqualTo("[Only, Other]");
        game.choose(1);
        game.next();
        assertThat(show(game.back())).isEqualTo("Pick.");
    }

    @Test
    void emptiedListRemembersItsOrigin() throws IOException {
        StoryGame game = start("emptied_list");
        game.next();
        saveAndLoad(game);
        assertThat(show(game.choose(0))).isEqualTo("All: iron, brass.");
    }

    @Test
    void controlCharactersSurviveARewindAndALoad() throws IOException {
        StoryGame game = start("held_text");
        game.set("note", Value.of("a\rb"));
        readOn(game);
        game.choose(0);
        game.choose(0);
        game.back();
        saveAndLoad(game);
        assertThat(show(game.choose(0))).isEqualTo("a\rb!");
    }

    @Test
    void infinitySurvivesARewindAndALoad() throws IOException {
        StoryGame game = start("infinity");
        game.next();
        game.choose(0);
        game.back();
        saveAndLoad(game);
        assertThat(show(game.choose(0))).isEqualTo("infinite");
    }

    @Test
    void deadEndShowsItsLastLineAndLetsThePlayerSaveAndGoBack() throws IOException {
        StoryGame game = start("dead_end");
        game.next();
        assertThat(show(game.choose(0))).isEqualTo("Last words.");
        assertThatThrownBy(game::next).hasMessageContainingAll("traps.ink.json, in dead_end", "ran out of content");
        saveAndLoad(game);
        assertThatThrownBy(game::next).hasMessageContaining("ran out of content");
        assertThat(show(game.back())).isEqualTo("[On]");
    }

    @ParameterizedTest
    @CsvSource({
        "division, zero",
        "spin, endless loop",
        "recursion, endless loop",
        "threads, endless loop",
        "unanswered, external function unheard_of"
    })
    void faultPastALineIsARuntimeErrorOnLeavingIt(String entry, String message) throws IOException {
        StoryGame game = start(entry);
        assertThatThrownBy(game::next).isInstanceOf(StoryException.class).hasMessageContaining(message);
        assertThat(show(game.position())).isEqualTo("Before.");
    }

    @Test
    void endlessGlueIsARuntimeError() throws IOException {
        assertThatThrownBy(start("glue")::next)
                .isInstanceOf(StoryException.class)
                .hasMessageContaining("endless loop");
    }

    @Test
    void numbersAreComparedByValueAndRealsCanBeRounded() throws IOException {
        kagari = Games.inMemory();
        assertThat(Games.show(
                        kagari.start(kagari.readStory(Project.story("sums"))).position()))
                .isEqualTo("true false true false true true 2 3 -2");
    }
}
