package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.BacklogEntry;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Migrations;
import dev.kagari.api.Position;
import dev.kagari.api.Recovery;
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
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Migrations and recovery in scripts. */
class ScriptRescueTest {
    private static final String RAIN =
            "s!(\"Rain.\"); choice!(id = \"rain\", \"Wait.\" => Way::Low, \"Walk on.\" => Way::High);\n";
    private static final String FIRST = """
            mod story {
                enum Mood { Calm, Cross }
                static mut MOOD: Mood = Mood::Calm;
                static mut ROLL: Int<1, 1000000> = 1;
                #[entry] fn Prologue(mood: Mood) {
                    s!("A door.");
                    ROLL = rng_choose::<Int<1, 1000000>>();
                    MOOD = choice!(id = "door", "Knock." => Mood::Calm, "Kick." => Mood::Cross);
                    let name = ask!(id = "name", "Who?");
                    s!("It opens.");
                }
            }
            """;

    @TempDir
    Path folder;

    private Kagari kagari;

    @BeforeEach
    void open() throws IOException {
        kagari = Kagari.builder().data(folder).open();
    }

    @AfterEach
    void close() throws IOException {
        kagari.close();
    }

    private StoryGame start(String script, Start start) throws IOException {
        return kagari.start(kagari.readStory(Files.writeString(folder.resolve("story.kagari"), script)), start);
    }

    private StoryGame start(String script, Migrations migrations) throws IOException {
        return start(script, Start.seeded(1).withMigrations(migrations));
    }

    private StoryGame savedAtTheInn(String script) throws IOException {
        StoryGame game = start(script, Migrations.NONE);
        while (!show(game.position()).equals("The inn at last.")) {
            if (game.position() instanceof Position.Choice) {
                game.choose(0);
            } else {
                game.next();
            }
        }
        game.save(Slot.manual(0));
        game.close();
        return game;
    }

    private void saveTheFirst(Start start) throws IOException {
        StoryGame game = start(FIRST, start.at(null, Value.of("Cross")));
        game.next();
        game.choose(1);
        game.answer("crate::story");
        game.save(Slot.manual(0));
    }

    @Test
    void newChoiceAtThreeOfTwoHundredIsPassedByADefaultOrByThePlayer() throws IOException {
        Map<String, Value> saved = savedAtTheInn(Road.of(200)).variables();
        byte[] stored = Files.readAllBytes(folder.resolve("game/player/slots/0.save"));
        String patched = Road.of(200).replace(Road.stop(3), RAIN + Road.stop(3));
        StoryGame game = start(patched, Migrations.NONE);
        assertThat(((LoadResult.Diverged) game.load(Slot.manual(0)))
                        .divergence()
                        .cause())
                .isEqualTo("different-choice");

        for (String option : List.of("Walk on.", "crate::Road/rain/crate::Way::High")) {
            LoadResult.Loaded loaded =
                    loaded(start(patched, Migrations.NONE.takeByDefault(option)).load(Slot.manual(0)));
            assertThat(List.of(loaded.landing(), show(loaded.position())))
                    .containsExactly(LoadResult.Landing.EXACT, "The inn at last.");
        }

        var waiting = (Recovery.Waiting) game.recover(Slot.manual(0));
        assertThat(List.of(waiting.remaining(), show(waiting.position()))).containsExactly(198, "[Wait., Walk on.]");
        assertThatThrownBy(game::resume).hasMessageContaining("Decide here first");
        game.choose(0);
        assertThat(show(((Recovery.Arrived) game.resume()).loaded().position())).isEqualTo("The inn at last.");
        assertThat(game.variables()).isEqualTo(saved);
        assertThatThrownBy(game::resume).hasMessageContaining("nothing to resume");
        kagari.flush();
        assertThat(folder.resolve("game/player/slots/0.save")).hasBinaryContent(stored);
        assertThat(loaded(game.load(Slot.auto(0))).inferences()).isEmpty();
    }

    @Test
    void optionRemovedAtFortyOfFiftyKeepsThirtyNineAndThenAllThatFit() throws IOException {
        String detour =
                "if SUM == 820 { choice!(id = \"bog\", \"Wade.\" => 1, \"Jump.\" => 2); choice!(id = \"boots\", \"Dry.\" => 1, \"Wet.\" => 2); }\n";
        String script = Road.of(48).replace(Road.stop(40), Road.stop(40) + detour);
        savedAtTheInn(script);
        StoryGame game = start(script.replace("\"Low road 40.\" => Way::Low, ", ""), Migrations.NONE);
        var waiting = (Recovery.Waiting) game.recover(Slot.manual(0));
        assertThat(waiting.why().describe()).contains("choice 40", "Low road 40.");
        assertThat(List.of(
                        waiting.remaining(),
                        game.backlog().stream()
                                .filter(entry -> entry.reply() != null)
                                .count()))
                .containsExactly(11, 39L);
        game.choose(0);
        LoadResult.Loaded loaded = ((Recovery.Arrived) game.resume()).loaded();
        assertThat(loaded.inferences()).anyMatch(note -> note.startsWith("2 of the save's selections"));
        assertThat(loaded.changed()).containsExactly("crate::SUM");
        assertThat(game.variables()).containsEntry("crate::SUM", Value.of(48 * 49 / 2 - 40));
    }

    @Test
    void savingAHalfRecoveredGameOverItsOriginalKeepsThatEvenInALaterLaunch() throws IOException {
        savedAtTheInn(Road.of(5));
        String patched = Road.of(5).replace(Road.stop(2), RAIN + Road.stop(2));
        StoryGame game = start(patched, Migrations.NONE);
        game.recover(Slot.manual(0));
        game.save(Slot.manual(1));
        close();
        open();
        assertThat(kagari.slots()).noneMatch(entry -> entry.slot().kind() == Slot.Kind.EARLIER);

        game = start(patched, Migrations.NONE);
        game.load(Slot.manual(1));
        game.save(Slot.manual(0));
        game.save(Slot.manual(0));

        assertThat(kagari.slots())
                .filteredOn(entry -> entry.slot().kind() == Slot.Kind.EARLIER)
                .hasSize(1);
        assertThat(kagari.forks()).isEmpty();
        game.recover(Slot.earlier(0));
        game.choose(0);
        assertThat(show(((Recovery.Arrived) game.resume()).loaded().position())).isEqualTo("The inn at last.");
    }

    @Test
    void recoveryStopsAtEachNewChoiceEvenOneBeforeTheSavedLine() throws IOException {
        savedAtTheInn(Road.of(5));
        StoryGame game = start(
                Road.of(5)
                        .replace(Road.stop(2), RAIN + Road.stop(2))
                        .replace("s!(\"The inn", RAIN.replace("\"rain", "\"more") + "s!(\"The inn"),
                Migrations.NONE);
        game.recover(Slot.manual(0));
        game.choose(0);
        assertThat(((Recovery.Waiting) game.resume()).remaining()).isZero();
        game.choose(1);
        assertThat(show(((Recovery.Arrived) game.resume()).loaded().position())).isEqualTo("The inn at last.");
    }

    @Test
    void storyThatNowEndsOrFailsSoonerIsRecoveredToTheChoiceBefore() throws IOException {
        savedAtTheInn(Road.of(5));
        for (String end : List.of("return;", "SUM /= SUM - SUM;")) {
            StoryGame game = start(Road.of(5).replace("SUM += 3;", end), Migrations.NONE);
            assertThat(show(((Recovery.Waiting) game.recover(Slot.manual(0))).position()))
                    .contains("Low road 3.");
            game.choose(1);
            assertThat(game.resume()).isInstanceOf(Recovery.Arrived.class);
        }
    }

    @Test
    void recoveredGameNeverRotatesTheOldAutosaveAway() throws IOException {
        savedAtTheInn(Road.of(9));
        StoryGame game = start(Road.of(9).replace(Road.stop(2), RAIN + Road.stop(2)), Migrations.NONE);
        game.recover(Slot.auto(0));
        for (int i = 0; i < 5; i++) {
            game.choose(0);
            Games.readOn(game);
        }
        assertThat(kagari.slots())
                .last()
                .matches(entry -> ((SlotEntry.Saved) entry).info().text().equals("The inn at last."));
    }

    @Test
    void removedChoiceIsPassedOverAndADefaultNeverOverridesASelection() throws IOException {
        String withRain = Road.of(4).replace(Road.stop(2), RAIN + Road.stop(2));
        savedAtTheInn(withRain);
        assertThat(loaded(start(Road.of(4), Migrations.NONE.remove("crate::Road/rain"))
                                .load(Slot.manual(0)))
                        .inferences())
                .isEmpty();
        Migrations both = Migrations.NONE.takeByDefault("Walk on.").remove("crate::Road/m1");
        StoryGame game = start(withRain.replace(Road.stop(1), ""), both);
        game.load(Slot.manual(0));
        assertThat(game.backlog())
                .extracting(BacklogEntry::reply)
                .contains("Wait.")
                .doesNotContain("Walk on.");
        assertThat(start(withRain.replace("\"Wait.\" => Way::Low, ", ""), both).load(Slot.manual(0)))
                .isInstanceOf(LoadResult.Diverged.class);
    }

    @Test
    void renamesChainAndCoverEntriesEnumsDrawsHandlersAndReadFlags() throws IOException {
        saveTheFirst(Start.seeded(5).withExitHandler("credits", game -> {}).onExit("credits"));
        String third = FIRST.replace("mod story", "mod act1")
                .replace("Prologue(mood", "Opening(hard: bool, mood")
                .replace("Mood", "Temper")
                .replace("Cross", "Angry")
                .replace("\"door\"", "\"gate\"")
                .replace("s!(\"It opens.\")", "s!(\"It opens.\"); s!(\"{hard} {mood} {name}\")");
        Migrations migrations = Migrations.read(Files.writeString(folder.resolve("m.yaml"), """
                renames:
                  crate::story::Prologue: crate::story::Opening
                  crate::story::Mood::Cross: crate::story::Mood::Angry
                  crate::story: crate::act1
                  crate::act1::Mood: crate::act1::Temper
                  crate::act1::Opening/door: crate::act1::Opening/gate
                  credits: ending
                arguments:
                  crate::act1::Opening: {hard: true}
                """));
        StoryGame game = start(
                third,
                Start.seeded(1)
                        .at(null, Value.of(false), Value.of("Calm"))
                        .withExitHandler("ending", ended -> {})
                        .withMigrations(migrations));
        assertThat(((Position.Line) game.position()).read()).isTrue();
        assertThat(loaded(game.load(Slot.manual(0))))
                .matches(
                        loaded -> loaded.inferences().isEmpty()
                                && loaded.changed().isEmpty()
                                && !loaded.exitHandlerLost(),
                        "unchanged");
        assertThat(show(game.next())).isEqualTo("true Angry crate::story");
    }

    @Test
    void oldNameThatIsUsedAgainIsRenamedOnlyInSavesFromBefore() throws IOException {
        String second = Road.of(2)
                .replace("\"m1\"", "\"first\"")
                .replace(Road.stop(2), RAIN.replace("\"rain\"", "\"m1\"") + Road.stop(2));
        Migrations migrations =
                Migrations.NONE.rename("crate::Road/m1", "crate::Road/first").takeByDefault("Wait.");
        savedAtTheInn(Road.of(2));
        StoryGame game = start(second, migrations);
        loaded(game.load(Slot.manual(0)));
        game.save(Slot.manual(1));
        assertThat(loaded(start(second.replace("Good night", "Sleep"), migrations)
                                .load(Slot.manual(1)))
                        .inferences())
                .isEmpty();
    }

    @Test
    void cycleIsRefusedWithItsLineAndAScriptCannotBeCarried() throws IOException {
        Path file = Files.writeString(folder.resolve("m.yaml"), "\uFEFFrenames:\r\n  a: b\r\n  b: c\r\n  c: a\r\n");
        assertThatThrownBy(() -> Migrations.read(file))
                .hasMessageContaining("m.yaml:2: the renames form a cycle: a → b → c → a.");
        assertThat(Migrations.NONE.rename("crate::a", "crate::a::b").current("crate::a::F"))
                .isEqualTo("crate::a::b::F");
        savedAtTheInn(Road.of(2));
        assertThat(start(Road.of(3), Migrations.NONE).carry(Slot.manual(0))).isInstanceOf(LoadResult.Diverged.class);
    }
}
