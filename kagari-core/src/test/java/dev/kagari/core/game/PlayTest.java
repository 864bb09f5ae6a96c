package dev.kagari.core.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Migrations;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.ChoiceSnapshot;
import dev.kagari.core.trace.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlayTest extends Rig {
    private static final String LOOP = ":top; n += 1; Lap {n}; ? Again > top | Stop";

    @Test
    void failedStepChangesNothingAndThePlayerCanGoOn() throws IOException {
        Kagari kagari = launch();
        StoryGame game =
                play(kagari.start(new Toy("Hi; ? Fall > pit | Stay; Safe; end; :pit; x += 1; mark fell; fail")), ".");
        List<Object> before = view(game);

        assertThatThrownBy(() -> game.choose(0)).isInstanceOf(StoryException.class);

        assertThat(view(game)).isEqualTo(before);
        game.save(Slot.quick());
        assertThat(show(game.choose(1))).isEqualTo("Safe");
        assertThat(kagari.meta().seen()).isEmpty();
    }

    @Test
    void callsThatDoNotSuitThePositionSayWhy() {
        StoryGame game = launch().start(new Toy("Hi; ? A | B"));
        assertThatThrownBy(() -> game.choose(0)).hasMessage("The story is at a line, so there is nothing to choose.");
        assertThatThrownBy(game::back).hasMessageContaining("first step");
        game.next();
        assertThatThrownBy(() -> game.choose(2)).hasMessage("There is no option 2. Choose from 0 to 1.");
        assertThatThrownBy(() -> game.rewind(2)).hasMessageContaining("Use 0 to 1");
        assertThatThrownBy(() -> game.save(Slot.manual(8))).hasMessage("There is no slot 8. Use 0 to 7 or quick.");
        assertThatThrownBy(() -> game.save(Slot.auto(0))).hasMessageContaining("written automatically");
        game.close();
        assertThatThrownBy(() -> game.choose(0)).hasMessage("The game is closed.");
    }

    @Test
    void hostFunctionMayReadTheGameButNotChangeIt() {
        var game = new AtomicReference<StoryGame>();
        Start start = Start.seeded(1)
                .withFunction("peek", none -> game.get().variables().get("x"))
                .withFunction("meddle", none -> game.get().call("anything").value());
        game.set(launch().start(new Toy("x += 4; One; x += peek(); {x}; meddle(); Three"), start));

        assertThat(show(game.get().next())).isEqualTo("8");
        assertThatThrownBy(game.get()::next).isInstanceOf(StoryException.class).hasMessageContaining("cannot change");
        assertThat(show(game.get().position())).isEqualTo("8");
    }

    @Test
    void readFlagsOutliveTheGameAndShiftWithNoPatch() throws IOException {
        try (Kagari kagari = launch()) {
            StoryGame game = kagari.start(new Toy("One; Two; Three; Four; Five"));
            assertThat(((Position.Line) game.next()).read()).isFalse();
            play(game, "..");
            assertThat(((Position.Line) game.back()).read()).isTrue();
        }
        StoryGame game = launch().start(new Toy("One; Two; New; Three; Four, reworded; Five"));
        assertThat(((Position.Line) game.position()).read()).isTrue();
        assertThat(show(game.skip())).isEqualTo("New");
        assertThat(show(game.skip())).isEqualTo("Four, reworded");
    }

    @Test
    void loadOnTheSameStoryStartsFromTheSnapshotAndRebuildsTheBacklogOnDemand() throws IOException {
        var story = new Toy(LOOP);
        StoryGame game = play(launch().start(story), ".0".repeat(500));
        game.save(Slot.quick());

        story.steps = 0;
        game.load(Slot.quick());
        assertThat(story.steps).isEqualTo(2);
        assertThat(game.backlog()).hasSize(1001);
        assertThat(show(game.rewind(2))).isEqualTo("Lap 2");
    }

    @Test
    void saveAfterALoadOnAPatchedStoryHasASnapshotAgain() throws IOException {
        Kagari kagari = launch();
        play(kagari.start(new Toy(LOOP)), ".0".repeat(50)).save(Slot.quick());
        var patched = new Toy("Preface;" + LOOP);
        StoryGame game = kagari.start(patched);
        game.load(Slot.quick());
        game.save(Slot.quick());

        patched.steps = 0;
        game.load(Slot.quick());
        assertThat(patched.steps).isEqualTo(2);
    }

    @Test
    void goingBackReplaysLittleHoweverLongTheGame() {
        var story = new Toy(LOOP);
        StoryGame game = launch().start(story);
        for (int lap = 0; lap < 20_000; lap++) {
            game.next();
            game.choose(0);
        }
        story.steps = 0;
        for (int i = 0; i < 10; i++) {
            game.back();
        }
        assertThat(show(game.position())).isEqualTo("Lap 19996");
        assertThat(story.steps).isLessThan(100);
    }

    @Test
    void saveThatLiesPastTheStepLimitStillLoadsOnAPatchedStory() throws IOException {
        Kagari kagari = launch();
        StoryGame game = kagari.start(new Toy(":top; Tick; -> top; :out; Done"));
        for (int i = 0; i < 11; i++) {
            game.skip();
        }
        game.save(Slot.quick());

        StoryGame patched = kagari.start(new Toy(":top; Tick; -> top; :out; Done at last"));
        assertThat(patched.load(Slot.quick())).isInstanceOf(LoadResult.Loaded.class);
        assertThat(patched.backlog()).hasSize(1_100_001);
    }

    @Test
    void importedSaveIsReplayedAndAForgedOneIsFoundOut(@TempDir Path folder) throws Exception {
        Kagari kagari = launch();
        StoryGame game = play(kagari.start(new Toy(LOOP)), ".0.");
        game.save(Slot.quick());
        FullSave honest = SaveFormat.decode(bytes(paths("quick").get(0)));
        Recording real = recording(honest);
        var snapshot = new ChoiceSnapshot(1, Caption.NONE, () -> "3;0;n;999".getBytes(UTF_8));
        var forged = new Recording(
                real.engine(),
                real.scriptHash(),
                real.story(),
                real.trace(),
                snapshot,
                null,
                Map.of("n", Value.of(999)));
        Path file = Files.write(
                folder.resolve("forged"),
                new SaveEncoder()
                        .encode(new FullSave(
                                honest.envelope(), new SaveBody.Replay(forged, false, null, List.of(), null))));

        kagari.importSave(file, Slot.manual(0), false);
        var loaded = (LoadResult.Loaded) game.load(Slot.manual(0));

        assertThat(game.variables()).containsEntry("n", Value.of(2));
        assertThat(loaded.changed()).containsExactly("n");
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.NOT_DETERMINISTIC);
    }

    @Test
    void hostFunctionMayNotSaveOrCloseTheGameInTheMiddleOfAStep() throws IOException {
        Kagari kagari = launch();
        var game = new AtomicReference<StoryGame>();
        var refusals = new ArrayList<Throwable>();
        Start start = Start.seeded(1).withFunction("f", none -> {
            refusals.add(catchThrowable(() -> game.get().save(Slot.quick())));
            refusals.add(catchThrowable(game.get()::close));
            return Value.NULL;
        });
        game.set(kagari.start(new Toy("One; f(); Two"), start));

        game.get().next();

        assertThat(refusals).hasSize(2).hasOnlyElementsOfType(IllegalStateException.class);
        assertThat(slots(kagari)).isEmpty();
    }

    @Test
    void renamedPlaceLendsItsReadFlagsOnlyToLinesThatWereRead() {
        Kagari kagari = launch();
        play(kagari.start(new Toy(":old; One; Two; Three")), ".");
        StoryGame game = kagari.start(
                new Toy(":new; One; Two; Three"), Start.seeded(1).withMigrations(Migrations.NONE.rename("old", "new")));
        assertThat(show(game.skip())).isEqualTo("Three");
        assertThat(((Position.Line) game.position()).read()).isFalse();
    }
}
