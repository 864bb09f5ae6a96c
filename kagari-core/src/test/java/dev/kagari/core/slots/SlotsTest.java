package dev.kagari.core.slots;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Divergence;
import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Warning;
import dev.kagari.api.state.StateGame;
import dev.kagari.core.testing.Rig;
import dev.kagari.core.testing.Toy;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlotsTest extends Rig {
    private static final Toy LINES = new Toy("One; Two; Three");

    @Test
    void slotShowsTheLocalTimeAndLastLineWithoutAReplay() throws IOException {
        var story = new Toy("One; ? A | B");
        play(launch().start(story), ".").save(Slot.manual(3));
        story.steps = 0;
        assertThat(launch().slots())
                .contains(new SlotEntry.Saved(
                        Slot.manual(3),
                        new SlotInfo(OffsetDateTime.parse("2026-03-04T14:06:07+09:00"), null, "One", null, "", "")));
        assertThat(story.steps).isZero();
    }

    @Test
    void emptyDeletedAndOutOfRangeSlotsAreEmpty() throws IOException {
        Kagari kagari = launch();
        StoryGame game = kagari.start(LINES);
        game.save(Slot.manual(0));
        kagari.delete(Slot.manual(0));
        for (Slot slot : List.of(Slot.manual(0), Slot.manual(99), Slot.quick(), Slot.auto(0), Slot.earlier(4))) {
            assertThat(game.load(slot)).isEqualTo(new LoadResult.Diverged(new Divergence.EmptySlot(slot)));
        }
    }

    @Test
    void saveFromAnEarlierLaunchIsReplacedWithoutAFork() throws IOException {
        launch().start(LINES).save(Slot.manual(0));
        Kagari later = launch();
        play(later.start(LINES), ".").save(Slot.manual(0));
        assertThat(slots(later)).containsExactly("0: Two", "earlier-0: One");
        assertThat(later.forks()).isEmpty();
    }

    @Test
    void saveThatLosesToAnotherProcessIsSetAside() throws IOException {
        Kagari one = launch();
        Kagari other = launch();
        one.start(LINES).save(Slot.manual(0));
        play(other.start(LINES), ".").save(Slot.manual(0));
        assertThat(slots(one)).containsExactly("0: Two", "earlier-0: One");
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.SET_ASIDE);
    }

    @Test
    void saveThatWasOutOfReachIsKeptAndNotBlamedOnAnotherDevice() throws IOException {
        launch().start(LINES).save(Slot.manual(0));
        // As when a scanner holds the file: the folder can be listed, and the file not read.
        backend.inject(() -> StackWalker.getInstance()
                        .walk(frames ->
                                frames.anyMatch(frame -> frame.getClassName().equals(ManualSlotFile.class.getName())))
                ? Fault.UNREACHABLE
                : Fault.NONE);
        Kagari kagari = launch();
        assertThat(slots(kagari)).containsExactly("0: INACCESSIBLE");
        backend.inject(Fault.NONE);
        warnings.clear();

        play(kagari.start(LINES), ".").save(Slot.manual(0));

        assertThat(slots(kagari)).containsExactly("0: Two", "earlier-0: One");
        assertThat(kagari.forks()).isEmpty();
        assertThat(warnings)
                .extracting(Warning::message)
                .anyMatch(text -> text.contains("could not be read a while ago"));
    }

    @Test
    void unreadableSaveIsKeptWhenItsSlotIsWritten() throws IOException {
        put("game/player/slots/0.save", "a shopping list".getBytes(UTF_8));
        Kagari kagari = launch();
        assertThat(slots(kagari)).containsExactly("0: NOT_A_SAVE");
        kagari.start(LINES).save(Slot.manual(0));
        assertThat(slots(kagari)).containsExactly("0: One", "earlier-0: NOT_A_SAVE");
    }

    @Test
    void failedWriteLeavesTheOldSave() throws IOException {
        Kagari kagari = launch();
        StoryGame game = kagari.start(LINES);
        game.save(Slot.quick());
        backend.inject(Fault.FULL);
        assertThatThrownBy(() -> play(game, ".").save(Slot.quick())).isInstanceOf(IOException.class);
        assertThat(slots(kagari)).containsExactly("quick: One");
    }

    @Test
    void unreachableStoreIsNotAnEmptyOne() {
        backend.inject(Fault.UNREACHABLE);
        Kagari kagari = launch();
        StoryGame game = kagari.start(LINES);
        assertThatThrownBy(kagari::slots).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> game.load(Slot.quick())).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> game.load(Slot.auto(0))).isInstanceOf(IOException.class);
    }

    @Test
    void exportLeavesAFileThatIsNoSaveAlone(@TempDir Path folder) throws IOException {
        Kagari kagari = launch();
        kagari.start(LINES).save(Slot.quick());
        Path story = Files.writeString(folder.resolve("story.ink"), "My only copy.");
        assertThatThrownBy(() -> kagari.exportSave(Slot.quick(), story)).hasMessageContaining("other than a save");
        assertThat(story).hasContent("My only copy.");
    }

    @Test
    void cameraThatFailsCostsOnlyThePicture() throws IOException {
        Kagari kagari = launch();
        StoryGame game = kagari.start(LINES);
        game.takeThumbnails(() -> Thumbnail.ofPixels(2, 2, new int[3]));
        game.save(Slot.quick());
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.NO_THUMBNAIL);
        assertThat(slots(kagari)).containsExactly("quick: One");
    }

    @Test
    void importNeedsAnEmptySlotOrLeave(@TempDir Path folder) throws IOException {
        Kagari kagari = launch();
        StoryGame game = kagari.start(LINES);
        game.save(Slot.manual(0));
        play(game, ".").save(Slot.manual(1));
        Path file = folder.resolve("one.save");
        kagari.exportSave(Slot.manual(0), file);

        assertThat(kagari.importSave(file, Slot.manual(1), false)).isInstanceOf(ImportResult.Occupied.class);
        assertThat(slots(kagari)).containsExactly("0: One", "1: Two");
        assertThat(kagari.importSave(file, Slot.manual(1), true)).isInstanceOf(ImportResult.Imported.class);
        assertThat(slots(kagari)).containsExactly("0: One", "1: One", "earlier-0: Two");
    }

    @Test
    void listedSaveIsFoundAfterItMovesAndNotAfterItIsReplaced() throws IOException {
        Kagari kagari = launch();
        StateGame game = commit(kagari.startState(), "1", "2");
        game.save(Slot.quick());
        List<SlotEntry> page = kagari.slots();
        commit(game, "3", "4");
        commit(launch().startState(), "other").save(Slot.quick());
        assertThat(slots(kagari)).contains("auto-2: 3");
        assertThat(kagari.find(page.get(0))).isEmpty();
        assertThat(kagari.find(page.get(1))).as("it has left the rotation").isEmpty();
        page = kagari.slots();
        commit(game, "5");
        assertThat(kagari.find(page.get(0))).contains(Slot.quick());
        assertThat(kagari.find(page.get(1))).contains(Slot.auto(1));
    }

    @Test
    void slotPastTheCountCannotBeDeletedAndKeepsWhatAWiderWiringPutThere() throws IOException {
        commit(launch(builder(NOVEL).manualSlots(9)).startState(), "far").save(Slot.manual(8));
        Kagari narrow = launch(builder(NOVEL).manualSlots(3));

        assertThat(narrow.manualSlots()).isEqualTo(3);
        assertThatThrownBy(() -> narrow.delete(Slot.manual(8))).hasMessageContaining("no slot 8. Use 0 to 2 or quick");
        assertThat(slots(launch(builder(NOVEL).manualSlots(9)))).contains("8: far");
    }

    @Test
    void thumbnailIsStoredWithTheSave() throws IOException {
        Thumbnail picture = Thumbnail.ofPixels(2, 1, new int[] {0xff0000, 0x00ff00});
        StateGame game = launch().startState();
        game.takeThumbnails(() -> picture);
        commit(game, "seen").save(Slot.quick());

        assertThat(launch().slots())
                .extracting(entry -> ((SlotEntry.Saved) entry).info().thumbnail())
                .containsExactly(picture, picture);
    }

    @Test
    void equalBytesThatLoseTheirSlotTwiceAreKeptTwice() throws IOException {
        StateGame game = commit(launch().startState(), "mine");
        for (int time = 0; time < 2; time++) {
            put("game/player/slots/0.save", new byte[64]);
            game.save(Slot.manual(0));
        }
        assertThat(slots(launch())).contains("earlier-0: DAMAGED", "earlier-1: DAMAGED");
    }
}
