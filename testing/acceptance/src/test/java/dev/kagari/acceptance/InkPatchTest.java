package dev.kagari.acceptance;

import static dev.kagari.acceptance.Games.loaded;
import static dev.kagari.acceptance.Games.readOn;
import static dev.kagari.acceptance.Games.show;
import static dev.kagari.acceptance.Games.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Divergence;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.LoadResult.Landing;
import dev.kagari.api.Migrations;
import dev.kagari.api.Recovery;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.PatchCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a default load, a recovery and a check make of each kind of patch. */
class InkPatchTest {
    private static final Path OLD = Project.story("caravan");
    private static final Path NEW = Project.story("caravan-patched");

    private final List<String> rolled = new ArrayList<>();
    private final Start start = Start.seeded(1).withFunction("roll", arguments -> {
        rolled.add(((Value.Text) arguments.get(0)).value());
        return Value.of(17L + rolled.size());
    });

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

    private StoryGame play(Path story, Start from) {
        return kagari.start(kagari.readStory(story), from);
    }

    private StoryGame saved(String scene, String... options) throws IOException {
        StoryGame game = take(play(OLD, start.at(scene)), options);
        game.save(Slot.quick());
        return game;
    }

    @Test
    void newCallDoesNotTakeTheResultOfOneWithOtherArguments() throws IOException {
        saved("muster", "Sign the roll.");
        StoryGame game = play(NEW, start);

        assertThat(loaded(game.load(Slot.quick())).landing()).isEqualTo(Landing.CARRIED);
        assertThat(game.variables()).containsEntry("strength", Value.of(18)).containsEntry("luck", Value.of(0));
        assertThat(rolled).containsExactly("strength");

        assertThat(game.recover(Slot.quick())).isInstanceOf(Recovery.Arrived.class);
        assertThat(game.variables()).containsEntry("strength", Value.of(18)).containsEntry("luck", Value.of(19));
        assertThat(rolled).containsExactly("strength", "luck");
    }

    @Test
    void diceFunctionThatGainsACallKeepsItsOldRolls() throws IOException {
        StoryGame old = saved("dice", "Pocket them.");
        StoryGame game = play(NEW, start);

        assertThat(loaded(game.load(Slot.quick())).changed()).containsExactly("luck");
        assertThat(game.variables().get("luck"))
                .isNotIn(old.variables().get("strength"), old.variables().get("wits"));
    }

    @Test
    void answerStaysWithItsQuestionWhenALikeOneIsPutBeforeIt() throws IOException {
        StoryGame old = saved("thief", "Yes", "Follow the river.");
        StoryGame game = play(NEW, start);

        LoadResult.Loaded loaded = loaded(game.load(Slot.quick()));

        assertThat(loaded.landing()).isEqualTo(Landing.CARRIED);
        assertThat(loaded.stopped()).isInstanceOf(Divergence.DifferentChoice.class);
        assertThat(game.variables()).isEqualTo(old.variables());
        assertThat(show(game.position())).isEqualTo("Dust hangs over the track.");
        assertThat(Games.View.of(game).backlog())
                .containsSubsequence("A boy is caught among the flour sacks.", "Will you spare him?", "[Yes]");
    }

    @Test
    void recoveryStopsAtTheNewQuestionAndGoesOnAfterARestart() throws IOException {
        saved("thief", "Yes", "Follow the river.");
        StoryGame game = play(NEW, start);

        assertThat(((Recovery.Waiting) game.recover(Slot.quick())).remaining()).isEqualTo(2);
        assertThat(Games.View.of(game).backlog()).endsWith("Will you feed it?", "[Yes, No]");
        game.save(Slot.manual(0));
        close();
        open();
        StoryGame restarted = play(NEW, start);

        assertThat(loaded(restarted.load(Slot.manual(0))).remaining()).hasValue(2);
        restarted.choose(1);
        assertThat(restarted.resume()).isInstanceOf(Recovery.Arrived.class);
        assertThat(restarted.variables())
                .containsEntry("spared", Value.of(true))
                .containsEntry("fed", Value.of(false));
        assertThat(show(restarted.position())).isEqualTo("Dust hangs over the track.");
        restarted.save(Slot.manual(0));
        assertThat(loaded(restarted.load(Slot.manual(0))).remaining()).isEmpty();
    }

    @Test
    void saveAtAnEndingGoesOnIntoTheNextEpisode() throws IOException {
        StoryGame old = saved("arrival", "Enter by the south gate.");
        readOn(old);
        old.save(Slot.quick());

        assertThat(show(loaded(play(NEW, start).load(Slot.quick())).position()))
                .isEqualTo("A herald asks your business.");
    }

    @Test
    void saveWhoseLineAndNeighboursAreCutGoesOnAtTheNextStep() throws IOException {
        StoryGame old = saved("vigil", "Face the camp.");
        old.next();
        old.save(Slot.quick());

        assertThat(show(loaded(play(NEW, start).load(Slot.quick())).position())).isEqualTo("Your relief comes late.");
    }

    @Test
    void saveOnALineWhoseChoiceIsGoneComesBackOnThatLine() throws IOException {
        StoryGame old = saved("bridge", "Pay the keeper.");
        old.next();
        old.save(Slot.quick());
        StoryGame game = play(NEW, start);

        assertThat(show(loaded(game.load(Slot.quick())).position())).isEqualTo("Frogs fall silent as you pass.");
        assertThat(game.variables()).containsEntry("toll", Value.of(2));
    }

    @Test
    void carriedCountsFollowTheirOptionsAndTheMenuIsOfferedAfresh() throws IOException {
        StoryGame old = saved("bazaar", "Buy the map.", "Have the axle mended.");
        readOn(old);
        old.save(Slot.quick());
        StoryGame game = play(NEW, start);

        LoadResult.Loaded loaded = loaded(game.load(Slot.quick()));

        assertThat(loaded.landing()).isEqualTo(Landing.CARRIED);
        assertThat(show(game.position())).isEqualTo("[Watch the snake charmer., Haggle for dates., Leave the bazaar.]");
        assertThat(readOn(take(game, "Leave the bazaar."))).containsExactly("You follow the map.");
    }

    @Test
    void saveOfAnotherStoryIsRefusedAndNamesItsOwn() throws IOException {
        saved("thief", "Yes");
        StoryGame ferry = play(Project.FERRY, Start.seeded(1));
        var refusal = new LoadResult.Diverged(new Divergence.OtherStory("caravan"));

        assertThat(List.of(ferry.load(Slot.quick()), ferry.carry(Slot.quick()))).containsOnly(refusal);
        assertThat(ferry.recover(Slot.quick())).isEqualTo(new Recovery.Failed(refusal.divergence()));
        assertThat(storyOf(Slot.quick())).isEqualTo("caravan");
    }

    @Test
    void idTellsApartStoriesThatReadAlike() throws IOException {
        play(OLD, start.at("vigil").inStory("east")).save(Slot.quick());

        assertThat(storyOf(Slot.quick())).isEqualTo("east");
        assertThat(play(OLD, start.inStory("west")).load(Slot.quick()))
                .isEqualTo(new LoadResult.Diverged(new Divergence.OtherStory("east")));
        assertThat(loaded(play(NEW, start.inStory("east")).load(Slot.quick())).landing())
                .isEqualTo(Landing.EXACT);
    }

    private String storyOf(Slot slot) throws IOException {
        return kagari.slots().stream()
                .filter(entry -> entry.slot().equals(slot))
                .map(entry -> ((SlotEntry.Saved) entry).info().story())
                .findFirst()
                .orElseThrow();
    }

    @Test
    void checkExploresTheKnotsThatTheGameEntersAndFailsOnCarriedSavesUnlessTheyAreAccepted() throws IOException {
        PatchCheck check = PatchCheck.of(NEW).from(OLD).start(start).playthroughs(60);

        CheckReport report = check.run();

        assertThat(report.coverage().missed()).isEmpty();
        assertThat(report.carried()).isPositive();
        assertThat(report.passed()).isFalse();
        PatchCheck oneScene = check.start(start.at("thief"));
        assertThat(oneScene.run().passed()).isFalse();
        assertThat(oneScene.acceptCarried().run().passed()).isTrue();
    }

    void checkThatTakesNoOptionIsRefused() {
        Migrations noScenes = Migrations.NONE;
        for (String scene : List.of("muster", "dice", "thief", "arrival", "vigil", "bazaar", "bridge")) {
            noScenes = noScenes.leaveUnchecked(scene);
        }

        assertThatThrownBy(PatchCheck.of(NEW).from(OLD).start(start).migrations(noScenes)::run)
                .hasMessageContaining("option");
    }
}
