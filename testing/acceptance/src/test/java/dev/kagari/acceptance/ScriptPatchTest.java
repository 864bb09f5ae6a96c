package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The table of docs/patches.md for scripts, and each divergence. The save is two lines past the second choice. */
class ScriptPatchTest {
    private static final String SCRIPT = """
            enum Door { Left, Right }
            static mut GOLD: i64 = 3;
            const fn hall(screen: Screen) -> Screen { Screen::new().background("hall.png") }
            #[entry] fn Start(name: str) { Hall(); }
            fn Hall() {
                s!(render = hall, voice = "first.ogg", "Two doors stand before you.");
                let door = choice!(id = "door", "Left." => Door::Left, "Right." if GOLD > 0 => Door::Right);
                s!("A corridor.");
                s!("A stair.");
                meta::add("stairs", 1);
                GOLD += choice!(id = "pace", "Walk." => 10, "Run." => 20);
                s!("You arrive.");
                s!(who = "Mei", voice = "late.ogg", "You are late again.");
                s!("She turns away.");
            }
            """;
    private static final String SAVED = "You are late again.";

    @TempDir
    Path folder;

    private Kagari kagari;

    @BeforeEach
    void saveOnTheOriginal() throws IOException {
        kagari = Kagari.builder().data(folder).open();
        StoryGame game = start(SCRIPT);
        game.next();
        game.choose(1);
        Games.readOn(game);
        game.choose(1);
        game.next();
        game.save(Slot.manual(0));
    }

    @AfterEach
    void close() throws IOException {
        kagari.close();
    }

    private StoryGame start(String script) throws IOException {
        return kagari.start(
                kagari.readStory(Files.writeString(folder.resolve("story.kagari"), script)),
                Start.seeded(1).at(null, Value.of("7")));
    }

    /** Replaces each text by the one after it. */
    private static String patch(String... texts) {
        String script = SCRIPT;
        for (int i = 0; i < texts.length; i += 2) {
            assertThat(script).contains(texts[i]);
            script = script.replace(texts[i], texts[i + 1]);
        }
        return script;
    }

    static Stream<Arguments> harmless() {
        return Stream.of(
                arguments(
                        "rewording, speakers and voices",
                        patch(
                                "Two doors stand before you",
                                "Doors",
                                "\"Right.\"",
                                "\"East.\"",
                                "A stair",
                                "Steps",
                                "Mei",
                                "Aya",
                                "first.ogg",
                                "1.ogg")),
                arguments(
                        "statements before an arm's variant",
                        patch("=> Door::Right", "=> { s!(\"Creak.\"); Door::Right }")),
                arguments("editing renders", patch("hall.png", "lobby.png")),
                arguments(
                        "adding, removing and reordering lines between choices",
                        patch(
                                "s!(\"A corridor.\");",
                                "",
                                "s!(\"A stair.\");",
                                "s!(\"A stair.\"); s!(\"Dust.\"); s!(\"A corridor.\");",
                                "s!(render",
                                "s!(\"Night.\"); s!(render")),
                arguments(
                        "reordering enum arms",
                        patch(
                                "\"Left.\" => Door::Left, ",
                                "",
                                "=> Door::Right",
                                "=> Door::Right, \"Left.\" => Door::Left")),
                arguments(
                        "adding arms",
                        patch(
                                "{ Left,",
                                "{ Up, Left,",
                                "\"Left.\" =>",
                                "\"Up.\" => Door::Up, \"Left.\" =>",
                                "\"Walk.\"",
                                "\"Crawl.\" => 1, \"Walk.\"")),
                arguments(
                        "adding lines before the saved one",
                        patch("s!(\"You arrive.\");", "s!(\"Dusk.\"); s!(\"You arrive.\"); s!(\"Rain.\");")),
                arguments("removing lines before the saved one", patch("s!(\"You arrive.\");", "")),
                arguments(
                        "reordering arms recorded by position",
                        patch("\"Walk.\" => 10, \"Run.\" => 20", "\"Run.\" => 20, \"Walk.\" => 10")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("harmless")
    void saveLandsExactly(String change, String script) throws IOException {
        StoryGame game = start(script);
        LoadResult.Loaded loaded = loaded(game.load(Slot.manual(0)));

        assertThat(loaded.inferences()).isEmpty();
        assertThat(loaded.changed()).isEmpty();
        assertThat(show(game.position())).isEqualTo(SAVED);
        assertThat(((Position.Line) loaded.position()).voice())
                .as("the restored step's voice plays again")
                .isEqualTo("late.ogg");
        assertThat(game.variables()).containsEntry("crate::GOLD", Value.of(23));
        assertThat(script).contains(game.screen().background());
        assertThat(kagari.meta().counters()).containsEntry("stairs", 1L);
    }

    @Test
    void changingTheGameSystemHasNoEffect() throws IOException {
        kagari.close();
        kagari = Kagari.builder().data(folder).manualSlots(2).autoSlots(0).open();
        assertThat(show(loaded(start(SCRIPT).load(Slot.manual(0))).position())).isEqualTo(SAVED);
    }

    @Test
    void armsRewordedAndSwappedAreToldApartByTheirValues() throws IOException {
        StoryGame game = start(patch("\"Walk.\" => 10, \"Run.\" => 20", "\"Hurry.\" => 20, \"Stroll.\" => 10"));
        assertThat(loaded(game.load(Slot.manual(0))).inferences())
                .singleElement()
                .asString()
                .contains("“Hurry.” was taken");
    }

    @Test
    void armsWithOneTextAreToldApartByTheirValues() throws IOException {
        StoryGame game = start(patch("\"Walk.\" => 10, \"Run.\" => 20", "\"Run.\" => 20, \"Run.\" => 10"));
        assertThat(loaded(game.load(Slot.manual(0))).changed()).isEmpty();
    }

    @Test
    void changedVariablesAndRewordedStepsAreReported() throws IOException {
        LoadResult.Loaded loaded =
                loaded(start(patch("= 3", "= 4", "late again", "late once more", "\"Run.\"", "\"Dash.\""))
                        .load(Slot.manual(0)));
        assertThat(loaded.changed()).containsExactly("crate::GOLD");
        assertThat(loaded.inferences()).hasSize(2);
        assertThat(show(loaded.position())).isEqualTo("You are late once more.");
    }

    static Stream<Arguments> breaking() {
        return Stream.of(
                arguments(
                        "renaming the function",
                        patch("Hall()", "Foyer()"),
                        "different-choice",
                        "crate::Hall/door.*crate::Foyer/door"),
                arguments(
                        "renaming the id",
                        patch("\"door\"", "\"way\""),
                        "different-choice",
                        "crate::Hall/door.*crate::Hall/way"),
                arguments(
                        "renaming the enum",
                        patch("Door", "Way"),
                        "missing-arm",
                        "crate::Hall/door.*crate::Door::Right"),
                arguments(
                        "renaming the variant",
                        patch("Right }", "East }", "::Right", "::East"),
                        "missing-arm",
                        "crate::Door::Right"),
                arguments(
                        "removing the arm",
                        patch(", \"Right.\" if GOLD > 0 => Door::Right", ""),
                        "missing-arm",
                        "crate::Hall/door.*“Right.”"),
                arguments(
                        "removing an arm recorded by position",
                        patch(", \"Run.\" => 20", ""),
                        "missing-arm",
                        "crate::Hall/pace.*“Run.”"),
                arguments(
                        "replacing an arm recorded by position",
                        patch("\"Run.\" => 20", "\"Burn it down.\" => 7"),
                        "missing-arm",
                        "“Run.”"),
                arguments(
                        "hiding an arm recorded by position",
                        patch("\"Run.\" => 20", "\"Run.\" if false => 20, \"Steal.\" => 30"),
                        "missing-arm",
                        "“Run.”"),
                arguments("hiding the arm", patch("= 3", "= 0"), "missing-arm", "crate::Hall/door.*“Right.”"),
                arguments(
                        "another choice first",
                        patch("{ Hall();", "{ choice!(id = \"new\", \"A\" => 1, \"B\" => 2); Hall();"),
                        "different-choice",
                        "expected the choice crate::Hall/door.*found the choice crate::Start/new"),
                arguments("an earlier end", patch("s!(\"A stair.\");", "return;"), "story-ended", "1 selection left"),
                arguments(
                        "too few steps left",
                        patch("s!(\"You arrive.\");", "s!(\"You arrive.\"); return;"),
                        "too-few-steps",
                        "expected 2 steps.*reached 1"),
                arguments("renaming the entry", patch("fn Start", "fn Begin"), "missing-entry", "crate::Start"),
                arguments(
                        "changing the entry's parameters",
                        patch("name: str", "name: i64"),
                        "arguments",
                        "starting values.*no longer fit"),
                arguments(
                        "a runtime error",
                        patch("s!(\"A stair.\");", "GOLD /= GOLD - 3;"),
                        "runtime-error",
                        "story.kagari:9:5: Division by zero"),
                arguments(
                        "an endless passage",
                        patch("s!(\"A stair.\");", "loop { s!(\"A stair.\"); }"),
                        "step-limit",
                        "1,000,000"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("breaking")
    void saveDiverges(String change, String script, String cause, String message) throws IOException {
        assertDiverges(start(script), Slot.manual(0), cause, message);
    }

    @Test
    void emptyAndUnreadableSlotsDiverge() throws IOException {
        Files.write(folder.resolve("game/player/slots/1.save"), new byte[9]);
        assertDiverges(start(SCRIPT), Slot.manual(1), "unreadable", "The save cannot be read");
        assertDiverges(start(SCRIPT), Slot.manual(2), "empty-slot", "is empty");
        assertDiverges(start(SCRIPT), Slot.manual(8), "empty-slot", "is empty");
    }

    private static void assertDiverges(StoryGame game, Slot slot, String cause, String message) throws IOException {
        Games.View before = Games.View.of(game);
        Divergence divergence = ((LoadResult.Diverged) game.load(slot)).divergence();
        assertThat(divergence.cause()).isEqualTo(cause);
        assertThat(divergence.describe()).containsPattern(message);
        assertThat(Games.View.of(game)).isEqualTo(before);
    }
}
