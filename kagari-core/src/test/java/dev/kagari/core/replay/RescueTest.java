package dev.kagari.core.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.BacklogEntry;
import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Migrations;
import dev.kagari.api.Recovery;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Declared removals, recovery and carrying, apart from any engine. */
class RescueTest extends Rig {
    private final Kagari kagari = launchWithoutCarrying();
    private Start start = Start.seeded(1);

    private StoryGame patched(String before, String moves, String after) throws IOException {
        play(kagari.start(new Toy(before), start), moves).save(Slot.quick());
        return kagari.start(new Toy(after), start);
    }

    private static LoadResult.Loaded arrival(Recovery recovery) {
        assertThat(recovery).isInstanceOf(Recovery.Arrived.class);
        return ((Recovery.Arrived) recovery).loaded();
    }

    @Test
    void saveAtARemovedChoiceGoesOnAtTheNextStepAndSaysSo() throws IOException {
        start = start.withMigrations(Migrations.NONE.remove("c"));
        StoryGame game = patched("Hi; Choose; ?c A | B; Bye", "..", "Hi; Choose; Bye; ?d C | D");

        assertThat(((LoadResult.Loaded) game.load(Slot.quick())).inferences())
                .singleElement()
                .asString()
                .contains("is gone");
        assertThat(show(game.position())).isEqualTo("Bye");
    }

    @Test
    void removalByPlacePassesOverAChoiceThatIsGoneButNotOneThatHasLostItsOption() throws IOException {
        start = start.withMigrations(Migrations.NONE.remove("inn"));
        String before = ":inn; Hi; ? Ale | Wine; :road; Dawn; ?d C | D; Bye";

        StoryGame gone = patched(before, ".0.1", ":inn; Hi; :road; Dawn; ?d C | D; Bye");
        assertThat(gone.load(Slot.quick())).isInstanceOf(LoadResult.Loaded.class);
        assertThat(show(gone.position())).isEqualTo("Bye");

        assertThat(kagari.start(new Toy(before.replace("Ale | ", "")), start).load(Slot.quick()))
                .isInstanceOf(LoadResult.Diverged.class);
    }

    @Test
    void defaultThatLeadsInACircleIsGivenUp() throws IOException {
        start = start.withMigrations(Migrations.NONE.takeByDefault("Again"));
        String circle = ":top; ?n Again > top | On; ";
        assertThat(patched("?c A | B; Bye", "0", circle + "?c A | B; Bye").load(Slot.quick()))
                .extracting(
                        result -> ((LoadResult.Diverged) result).divergence().cause())
                .isEqualTo("different-choice");
        assertThat(patched("Hi; Bye", ".", "Hi; " + circle + "Bye").load(Slot.quick()))
                .extracting(
                        result -> ((LoadResult.Diverged) result).divergence().cause())
                .isNotEqualTo("step-limit");
    }

    @Test
    void recoveryKeepsWhatItInferredAndTheHostsResultsAcrossThePlayersChoice() throws IOException {
        var calls = new AtomicInteger();
        start = start.withFunction("f", none -> Value.of(calls.incrementAndGet()));
        String rest = "?c A | B; Mid; x += f(); ?d C | D; x += f(); Bye {x}";
        StoryGame game = patched(rest, "0.0", rest.replace("A | B", "Aye | B").replace("Mid;", "Mid; ?new E | F;"));

        game.recover(Slot.quick());
        game.choose(0);
        LoadResult.Loaded loaded = arrival(game.resume());

        assertThat(loaded.inferences()).singleElement().asString().contains("“Aye” was taken for “A”");
        assertThat(show(game.position())).isEqualTo("Bye 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            0.0.0.1 ! Late
            0.0.0.  ! [Up, Down]
            0.0.0   ! Square
            """)
    void recoveryPassesOverTheSelectionsOfABranchThatThePlayerNowAvoids(String moves, String position)
            throws IOException {
        String before =
                "?c Bog > bog | Road > town; :bog; Mud; ? Wade | Jump; Wet; ? Dry | Drip; :town; Square; ? Up | Down; Late";
        StoryGame game = patched(before, moves, before.replace("Bog > bog | ", "Hill > town | "));

        assertThat(game.recover(Slot.quick())).isInstanceOf(Recovery.Waiting.class);
        game.choose(0);

        assertThat(arrival(game.resume()).inferences())
                .contains("2 of the save's selections, before choice 2 of this game, no longer had a place.");
        assertThat(show(game.position())).isEqualTo(position);
    }

    @Test
    void recoveryTakesNoLookalikeInAnotherPartForALaterChoice() throws IOException {
        String before = "?c Bog > bog | Road > road; :bog; Mud; ? Wade | Jump; :town; Square; ? Up | Down; Late; end;"
                + ":road; Ladder; ? Up | Down; Roof";
        for (String moves : List.of("0.0.1", "0.0.")) {
            StoryGame game = patched(before, moves, before.replace("Bog > bog | ", "Hill > road | "));
            game.recover(Slot.quick());
            game.choose(0);

            assertThat(game.resume()).isInstanceOf(Recovery.Waiting.class);
            assertThat(game.backlog())
                    .extracting(entry -> show(entry.position()))
                    .endsWith("Ladder", "[Up, Down]");
        }
    }

    @Test
    void recoveryOfASavedLineThatIsGoneEndsAfterOneMoreChoice() throws IOException {
        StoryGame game = patched("Aa; Bb; Cc; Dd; Ee; Ff", ".....", "Aa; ? Left | Right; Xx");
        assertThat(((Recovery.Waiting) game.recover(Slot.quick())).why().cause())
                .isEqualTo("too-few-steps");
        game.choose(1);

        assertThat(arrival(game.resume()).inferences())
                .containsExactly("The saved line has changed or is gone; the game goes on at “Xx”.");
        assertThat(show(game.position())).isEqualTo("Xx");
    }

    @Test
    void recoveryGoesBackEvenToTheFirstChoiceAndFailsIfThereIsNone() throws IOException {
        StoryGame game = patched("? A | B; One; Two", "0.", "? A > bad | B; One; Two; end; :bad; fail");
        assertThat(show(((Recovery.Waiting) game.recover(Slot.quick())).position()))
                .isEqualTo("[A, B]");

        assertThat(patched("One; Two; Three", "..", "One; fail").recover(Slot.quick()))
                .isInstanceOf(Recovery.Failed.class);
    }

    @Test
    void carriedGameKeepsItsRepliesAndNamesTheVariablesThatAreGone() throws IOException {
        StoryGame game = patched(
                "gold += 1; luck += 2; ?c A | B; ask who; Hi; ?d C | D; Bye",
                "0k.1",
                "gold += 9; Dawn; ?x E | F; {name}; Hi; ?d C | D; Bye");
        assertThat(game.canCarry(Slot.quick())).isTrue();

        var loaded = (LoadResult.Loaded) game.carry(Slot.quick());

        assertThat(loaded.inferences()).hasSize(2).contains("These saved variables are no longer in the story: luck.");
        assertThat(game.variables()).containsEntry("gold", Value.of(1));
        assertThat(game.backlog()).extracting(BacklogEntry::reply).containsSubsequence("A", "k", "D");
    }

    void carryingNeverTakesBackADecision() throws IOException {
        StoryGame game = patched("Hi; ?d C=c | D=d; Bye", ".1", "Ho; ?d C=c | E=e; Bye");

        assertThat(((LoadResult.Diverged) game.carry(Slot.quick())).divergence())
                .isInstanceOf(Divergence.NotCarried.class);
    }

    @Test
    void saveThatHasNotReachedAChoiceOrWhoseChoiceIsGoneCannotBeCarried() throws IOException {
        for (String moves : List.of("", ".0")) {
            StoryGame game = patched("Hi; ? A | B; Bye", moves, "Hi; Bye");
            assertThat(game.canCarry(Slot.quick())).isFalse();
            assertThat(((LoadResult.Diverged) game.carry(Slot.quick())).divergence())
                    .isInstanceOf(Divergence.NotCarried.class);
        }
        assertThat(kagari.start(new Toy("Hi")).canCarry(Slot.manual(0))).isFalse();
    }

    @Test
    void recoveryOfASaveThatFitsJustLoadsIt() throws IOException {
        StoryGame game = patched("Hi; ? A | B; Bye", ".1", "Ho; Hi; ? A | B; Bye");
        assertThat(arrival(game.recover(Slot.quick())).landing()).isEqualTo(LoadResult.Landing.EXACT);
        assertThat(show(game.position())).isEqualTo("Bye");
    }

    @Test
    void recoveryWaitsForAnAnswerToANewQuestionAndAutosavesWhereItArrives() throws IOException {
        StoryGame game = patched("? A | B; Bye", "1", "ask who; ? A | B; Bye");
        game.recover(Slot.quick());
        assertThatThrownBy(game::resume).hasMessageContaining("Decide here first");
        game.answer("Kim");

        game.resume();

        assertThat(slots(kagari)).contains("auto-0: Bye");
    }

    @Test
    void carriedGameNeverRotatesItsOldAutosaveAway() throws IOException {
        play(kagari.start(new Toy("Hi; ?d C=c > top | D=d > top; :top; Old; ? A | B")), ".1.");
        StoryGame game = kagari.start(new Toy("Hi; ?d C=c > top | E=e > top; :top; New; ? A > top | B > top"));
        game.carry(Slot.auto(0));
        play(game, "0.0.0.0.");
        assertThat(slots(kagari)).contains("earlier-0: Old");
    }
}
