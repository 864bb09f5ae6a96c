package dev.kagari.core.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.SaveFile;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.state.BacklogLine;
import dev.kagari.api.state.Element;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.Namespace;
import dev.kagari.api.state.SavedGame;
import dev.kagari.api.state.Schema;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.state.Stateful;
import dev.kagari.core.testing.Stores;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SavedGameTest extends Stores {
    private static final class Box implements Stateful {
        long number;
        long refused = -1;

        @Override
        public Value save() {
            return Value.of(number);
        }

        @Override
        public void restore(Value state) {
            number = state.asLong();
            if (number == refused) {
                throw new NoClassDefFoundError("not " + refused);
            }
        }
    }

    /** A game with one of each kind of part. */
    private final class Scene {
        final SavedGame game;
        final Namespace player;
        final Namespace quay;
        final Box hero = new Box();
        final Box lamp = new Box();
        final Box quests = new Box();
        final Box stage = new Box();
        final Box stack = new Box();
        final Box async = new Box();
        final Element heroElement;

        Scene(SavedGame.Options options) {
            game = launch(NOVEL).startSavedGame(options);
            player = game.persistent("player", Map.of("gold", Value.of(0)));
            quay = game.local("quay", Map.of());
            heroElement = game.element("hero", hero);
            game.element("lamp", lamp);
            game.service("quests", quests);
            game.stage(stage);
            game.stacks(stack, async);
        }

        Scene() {
            this(SavedGame.Options.DEFAULT);
        }

        void setAll(long number) {
            Stream.of(hero, quests, stage, stack, async).forEach(box -> box.number = number);
            heroElement.markDirty();
            player.set("gold", Value.of(number));
            quay.set("tide", Value.of(number));
        }

        List<Long> numbers() {
            return List.of(
                    hero.number,
                    quests.number,
                    stage.number,
                    stack.number,
                    async.number,
                    player.get("gold").asLong(),
                    quay.get("tide").asLong());
        }

        BacklogLine say(long number) {
            setAll(number);
            return game.commitLine("action " + number, "Mei", "Line " + number, Value.NULL);
        }

        List<String> texts() {
            return game.backlog().stream().map(BacklogLine::text).toList();
        }
    }

    private static List<String> notes(StateLoad result) {
        return ((StateLoad.Loaded) result).notes();
    }

    @Test
    void saveOfFiveThousandElementsWithFiveChangedHoldsFive() throws IOException {
        SavedGame game = launch(NOVEL).startSavedGame(SavedGame.Options.DEFAULT);
        for (int i = 0; i < 5000; i++) {
            var box = new Box();
            Element element = game.element("e" + i, box);
            box.number = i % 1000 == 7 ? 1 : 0;
            element.markDirty();
        }
        game.save(Slot.quick());
        var save = ((StateLoad.Loaded) game.load(Slot.quick())).save();
        assertThat(save.history().current().parts().keySet().stream().filter(key -> key.startsWith("element/")))
                .containsExactly("element/e1007", "element/e2007", "element/e3007", "element/e4007", "element/e7");
        assertThat(files(backend).get("game/player/slots/quick.save")).hasSizeLessThan(1000);
    }

    @Test
    void loadResetsWhatTheSaveLeavesOutAndRestoresTheRest() throws IOException {
        var first = new Scene();
        first.setAll(3);
        first.game.save(Slot.quick());
        var scene = new Scene();
        scene.lamp.number = 9;
        assertThat(notes(scene.game.load(Slot.quick()))).isEmpty();
        assertThat(scene.numbers()).containsOnly(3L);
        assertThat(scene.lamp.number).isZero();
    }

    @Test
    void serviceThatThrowsDuringALoadOrAnUndoLeavesTheGameAsItWas() throws IOException {
        var scene = new Scene();
        scene.say(3);
        scene.game.save(Slot.quick());
        scene.say(5);
        scene.setAll(6);
        scene.lamp.number = 9;
        scene.quests.refused = 3;
        assertThat(((StateLoad.Failed) scene.game.load(Slot.quick()))
                        .divergence()
                        .describe())
                .contains("service/quests", "not 3");
        assertThatThrownBy(scene.game::undo).isInstanceOf(IllegalStateException.class);
        assertThat(scene.numbers()).containsOnly(6L);
        assertThat(scene.lamp.number).isEqualTo(9);
        assertThat(scene.texts()).containsExactly("Line 3", "Line 5");
        assertThat(scene.game.findDrift()).as("the hero is still marked").containsExactly("lamp");
    }

    @Test
    void leavingASceneForgetsItsLocalsAndItsElements() {
        var scene = new Scene();
        scene.say(3);
        scene.game.leaveScene("quay", scene.heroElement);
        scene.game.commit("Road");
        Moment moment = scene.game.moment().orElseThrow();
        assertThat(moment.parts()).doesNotContainKey("element/hero");
        assertThat(moment.variables())
                .isEqualTo(Map.of(
                        "local:quay",
                        Value.Fields.EMPTY,
                        "persistent:player",
                        Value.Fields.EMPTY.with("gold", Value.of(3))));
    }

    @Test
    void debugModeNamesAndMarksDriftOnceASecond() {
        var scene = new Scene(SavedGame.Options.DEFAULT.withDebug(true));
        scene.game.commit("");
        scene.lamp.number = 1;
        scene.game.commit("");
        assertThat(scene.game.moment().orElseThrow().parts()).doesNotContainKey("element/lamp");
        clock.advance(Duration.ofSeconds(1));
        scene.game.commit("");
        assertThat(scene.game.moment().orElseThrow().parts()).containsKey("element/lamp");
        assertThat(warnings)
                .singleElement()
                .matches(warning -> warning.kind() == Warning.Kind.DRIFT
                        && warning.message().contains("lamp"));
    }

    @Test
    void manualSaveHoldsEvenWhatWasNotMarked() throws IOException {
        var scene = new Scene();
        scene.say(1);
        scene.lamp.number = 4;
        scene.game.save(Slot.quick());
        var later = new Scene();
        later.game.load(Slot.quick());
        assertThat(later.lamp.number).isEqualTo(4);
    }

    @Test
    void backlogOutlivesAStrippedAutosaveAndReturnsToAnyLine() throws IOException {
        var first = new Scene();
        String token = first.say(1).token();
        first.say(2);
        first.say(3);
        background.runAll();
        var scene = new Scene();
        scene.game.load(Slot.auto(0));
        assertThat(scene.texts()).containsExactly("Line 1", "Line 2", "Line 3");
        assertThat(scene.game.restoreToHistory("no such token")).isFalse();
        assertThat(scene.game.restoreToHistory(token)).isTrue();
        assertThat(scene.numbers()).containsOnly(1L);
        scene.game.undo();
        assertThat(scene.texts()).hasSize(3);
        scene.game.redo();
        scene.say(4);
        assertThat(scene.texts()).containsExactly("Line 1", "Line 4");
    }

    @Test
    void backlogFollowsUndoAndRedoAndKeepsToItsLength() {
        var scene = new Scene(SavedGame.Options.DEFAULT.withBacklogLines(3));
        LongStream.rangeClosed(1, 5).forEach(scene::say);
        scene.game.undo();
        assertThat(scene.texts()).containsExactly("Line 3", "Line 4");
        assertThat(scene.numbers()).containsOnly(4L);
        scene.game.redo();
        assertThat(scene.texts()).containsExactly("Line 3", "Line 4", "Line 5");
        IntStream.range(0, 3).forEach(i -> scene.game.undo());
        assertThat(scene.texts()).as("no line from the future").isEmpty();
    }

    @Test
    void linesWhoseActionIsGoneAreDropped() throws IOException {
        var first = new Scene();
        String token = first.say(1).token();
        String gone = first.say(2).token();
        first.say(3);
        first.game.save(Slot.quick());
        var scene = new Scene(SavedGame.Options.DEFAULT.withStory("v2", action -> !action.equals("action 2")));
        assertThat(notes(scene.game.load(Slot.quick())))
                .singleElement()
                .asString()
                .contains("1 of its 3");
        assertThat(scene.texts()).containsExactly("Line 1", "Line 3");
        assertThat(scene.game.restoreToHistory(gone)).isFalse();
        scene.game.restoreToHistory(token);
        assertThat(scene.numbers()).containsOnly(1L);
    }

    @Test
    void loadSaysWhenGeneratedIdsMayHaveMoved() throws IOException {
        var first = new Scene();
        var extra = new Box();
        first.game.element(extra);
        extra.number = 2;
        first.game.save(Slot.quick());
        assertThat(notes(first.game.load(Slot.quick()))).isEmpty();
        var patched = new Scene();
        patched.game.element(new Box());
        patched.game.element(new Box());
        assertThat(notes(patched.game.load(Slot.quick())))
                .singleElement()
                .asString()
                .contains("static ID");
    }

    @Test
    void partThatIsNotRegisteredYetKeepsItsStateUntilItIs() throws IOException {
        var first = new Scene();
        first.setAll(3);
        first.game.save(Slot.quick());
        SavedGame game = launch(NOVEL).startSavedGame(SavedGame.Options.DEFAULT);
        assertThat(notes(game.load(Slot.quick())))
                .singleElement()
                .asString()
                .contains("persistent:player, element/hero, service/quests");
        game.commit("Elsewhere");
        var hero = new Box();
        game.element("hero", hero);
        assertThat(hero.number).isEqualTo(3);
        assertThat(game.persistent("player", Map.of("luck", Value.of(1)))
                        .values()
                        .values())
                .containsOnlyKeys("gold", "luck");
    }

    @Test
    void aSchemaMigratesThePartsOfAnOlderSave() throws IOException {
        var old = new Scene();
        old.say(3);
        old.game.save(Slot.quick());

        var patched = new Scene(SavedGame.Options.DEFAULT.withSchema(Schema.FIRST.then(
                2, moment -> moment.withParts(moment.parts().with("stage", Value.of(30))))));
        patched.game.load(Slot.quick());

        assertThat(List.of(patched.hero.number, patched.stage.number)).containsExactly(3L, 30L);
    }

    @Test
    void partsNeedNamesOfTheirOwnAndUnnamedOnesAreNumbered() {
        SavedGame game = new Scene().game;
        assertThatThrownBy(() -> game.element("hero", new Box())).hasMessageContaining("already registered");
        assertThatThrownBy(() -> game.persistent("player", Map.of())).hasMessageContaining("already registered");
        assertThat(List.of(game.element(new Box()).id(), game.element(new Box()).id()))
                .containsExactly("#0", "#1");
    }

    @Test
    void savingCommitsOnlyIfSomethingHasChanged() throws IOException {
        var scene = new Scene();
        scene.game.save(Slot.quick());
        scene.game.save(Slot.quick());
        assertThat(scene.game.undoable()).isZero();

        scene.player.set("gold", Value.of(5));
        scene.game.save(Slot.quick());
        scene.quests.number = 2;
        scene.game.save(Slot.quick());
        scene.game.undo();
        assertThat(List.of(scene.game.undoable(), scene.game.redoable())).containsExactly(1, 1);
    }

    @Test
    void markLastsUntilTheNextCommitOrUndo() {
        var scene = new Scene();
        scene.say(1);
        scene.say(2);
        scene.hero.number = 9;
        assertThat(scene.game.findDrift()).containsExactly("hero");

        scene.game.undo();
        scene.hero.number = 8;
        assertThat(scene.game.findDrift()).containsExactly("hero");
    }

    @Test
    void slotShowsTheLastLineWithItsSpeakerAndPictureAndTheSaveKeepsThem() throws IOException {
        var scene = new Scene(SavedGame.Options.DEFAULT.withStory("v1", action -> true));
        Thumbnail picture = Thumbnail.ofPixels(1, 1, new int[] {1});
        scene.game.takeThumbnails(() -> picture);
        scene.say(1);
        scene.game.save(Slot.quick());
        scene.game.close();
        assertThatThrownBy(() -> scene.say(2)).hasMessageContaining("closed");

        SaveFile.StateSave save = ((StateLoad.Loaded) new Scene().game.load(Slot.quick())).save();

        assertThat(save.info()).isEqualTo(new SlotInfo(save.info().time(), "Mei", "Line 1", picture, "", ""));
        assertThat(save.storyHash()).isEqualTo("v1");
        assertThat(save.backlog()).extracting(BacklogLine::speaker).containsExactly("Mei");
    }

    @Test
    void undoToAMomentWhoseLineIsGoneShowsOnlyTheLinesBeforeIt() throws IOException {
        var before = new Scene();
        before.game.commit("title screen");
        LongStream.rangeClosed(1, 3).forEach(before::say);
        before.game.save(Slot.quick());
        var after = new Scene(SavedGame.Options.DEFAULT.withStory("v2", action -> !action.equals("action 2")));
        after.game.load(Slot.quick());

        after.game.undo();
        assertThat(after.texts()).containsExactly("Line 1");
        after.game.undo();
        after.game.undo();
        assertThat(after.texts()).isEmpty();
    }

    @Test
    void migrationReachesTheMomentsOfTheBacklog() throws IOException {
        var before = new Scene();
        BacklogLine first = before.say(1);
        before.say(2);
        before.game.save(Slot.quick());
        Schema richer = Schema.FIRST.then(
                2, moment -> moment.with("persistent:player", Value.Fields.EMPTY.with("gold", Value.of(50))));
        var after = new Scene(SavedGame.Options.DEFAULT.withSchema(richer));
        after.game.load(Slot.quick());

        after.game.restoreToHistory(first.token());

        assertThat(List.of(after.hero.number, after.player.get("gold").asLong()))
                .containsExactly(1L, 50L);
    }

    @Test
    void removedValueFallsBackToItsDefaultAndSoDoesANamespaceThatTheSaveLacks() throws IOException {
        var scene = new Scene();
        scene.say(5);
        scene.game.save(Slot.quick());
        scene.player.remove("gold");
        scene.quay.remove("tide");
        assertThat(List.of(scene.player.values().values(), scene.quay.values().values()))
                .containsExactly(Map.of("gold", Value.of(0)), Map.of());

        Namespace added = scene.game.persistent("added", Map.of("luck", Value.of(1)));
        added.set("luck", Value.of(9));
        scene.game.load(Slot.quick());
        assertThat(added.get("luck")).isEqualTo(Value.of(1));
    }
}
