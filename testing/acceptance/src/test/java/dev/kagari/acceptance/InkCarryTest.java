package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.readOn;
import static dev.kagari.acceptance.Games.show;
import static dev.kagari.acceptance.Games.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.LoadResult.Landing;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A game that has been carried must also play on as the player's own. */
class InkCarryTest {
    private Kagari kagari;
    private StoryGame patched;

    @BeforeEach
    void open() throws IOException {
        kagari = Games.inMemory();
        patched = kagari.start(kagari.readStory(Project.story("depot-patched")), Start.seeded(1));
    }

    @AfterEach
    void close() throws IOException {
        kagari.close();
    }

    private StoryGame old(String entry, String... options) {
        return take(
                kagari.start(
                        kagari.readStory(Project.story("depot")),
                        Start.seeded(1).at(entry)),
                options);
    }

    private LoadResult.Loaded load(StoryGame old) throws IOException {
        old.save(Slot.quick());
        return loaded(patched.load(Slot.quick()));
    }

    private LoadResult.Loaded loadAtNextChoice(StoryGame old) throws IOException {
        readOn(old);
        return load(old);
    }

    @Test
    void renamedTemporaryVariableKeepsItsValue() throws IOException {
        assertThat(loadAtNextChoice(old("yard", "Go to the counter.")).inferences())
                .contains("The temporary variable price was taken for fare.");

        assertThat(take(patched, "Buy one.").variables()).containsEntry("purse", Value.of(6));
    }

    @Test
    void gluedLineComesBackWhole() throws IOException {
        StoryGame old = old("yard", "Go to the counter.", "Buy one.");
        old.set("purse", Value.of(1));

        assertThat(show(load(old).position())).isEqualTo("You count out the coins.");
    }

    @Test
    void divertTargetFollowsAKnotThatWasRenamedBeforeAnyVisit() throws IOException {
        loadAtNextChoice(old("yard", "Go to the signal box."));

        assertThat(readOn(take(patched, "Pull it."))).startsWith("A dining car rots among the nettles.");
    }

    @Test
    void rewrittenOptionWithTheSameEffectsIsNotOfferedAgainAndALostListItemIsNamed() throws IOException {
        LoadResult.Loaded loaded = loadAtNextChoice(old("yard", "Go to the shed.", "Force the locker."));

        assertThat(show(loaded.position())).isEqualTo("[Read the rota., Leave the shed.]");
        assertThat(loaded.inferences()).contains("A saved list holds Kit.rope, which is no longer in the story.");
    }

    @Test
    void lineThatIsWrittenTwiceFollowsItsNeighbourToAnotherKnot() throws IOException {
        StoryGame old = old("yard", "Go to the platform.", "Board.");
        for (int i = 0; i < 3; i++) {
            old.next();
        }

        load(old);

        assertThat(readOn(patched)).containsExactly("...");
    }

    @Test
    void answerIsNotRepeatedAtAQuestionThatNowAsksTheOpposite() throws IOException {
        assertThat(load(old("office", "Yes")).landing()).isEqualTo(Landing.CARRIED);

        assertThat(patched.variables()).containsEntry("trusted", Value.of(true));
    }

    @Test
    void saveOnALineThatIsCutGoesOnAtTheMenuBehindIt() throws IOException {
        StoryGame old = old("office", "No");
        old.next();

        assertThat(show(load(old).position())).isEqualTo("[Thank him., Say nothing.]");
    }
}
