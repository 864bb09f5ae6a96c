package dev.kagari.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Write;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Stores;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimingTest extends Stores {
    private static final Wiring DEBOUNCED =
            NOVEL.autosave(Pipe.debounced(Duration.ofMillis(200), Pipe.rollingSnapshots(A, 5)));

    private void pass(long millis) {
        clock.advance(Duration.ofMillis(millis));
        background.runAll();
    }

    private List<String> stored(Wiring wiring) throws IOException {
        return slots(launch(wiring));
    }

    @Test
    void burstOfCommitsWritesOnlyTheLastOnceQuiet() throws IOException {
        StateGame game = commit(launch(DEBOUNCED).startState(), "1");
        pass(150);
        commit(game, "2");
        pass(199);
        assertThat(stored(DEBOUNCED)).isEmpty();
        pass(1);
        assertThat(stored(DEBOUNCED)).containsExactly("auto-0: 2");
    }

    @Test
    void gameThatCommitsEveryFrameSavesEveryFourSeconds() throws IOException {
        StateGame game = launch(DEBOUNCED).startState();
        for (int frame = 1; frame <= 600; frame++) {
            commit(game, "" + frame);
            pass(20);
        }
        assertThat(stored(DEBOUNCED)).containsExactly("auto-0: 600", "auto-1: 400", "auto-2: 200");
    }

    @Test
    void closingFlushesAndReadsSeeWhatWaits() throws IOException {
        Kagari kagari = launch(DEBOUNCED);
        commit(kagari.startState(), "1", "2");
        assertThat(loaded(kagari, Slot.auto(0)).moment().orElseThrow().title()).isEqualTo("2");
        assertThat(writes).isEmpty();
        kagari.close();
        assertThat(stored(DEBOUNCED)).containsExactly("auto-0: 2");
    }

    @Test
    void newGameDoesNotSwallowTheWaitingSaveOfTheOld() throws IOException {
        Wiring desktop = Wiring.from("desktop");
        Kagari kagari = launch(desktop);
        commit(kagari.startState(), "old 1", "old 2");
        commit(kagari.startState(), "new");
        kagari.close();
        assertThat(stored(desktop)).containsExactly("auto-0: new", "earlier-0: old 2");
    }

    @Test
    void deletingTheOnlySlotCancelsItsWriteAndLeavesItEmpty() throws IOException {
        Wiring desktop = Wiring.from("desktop");
        Kagari kagari = launch(desktop);
        commit(kagari.startState(), "other game");
        StateGame game = commit(kagari.startState(), "stored");
        pass(500);
        commit(game, "waiting");
        kagari.delete(Slot.auto(0));
        pass(5000);
        kagari.close();
        assertThat(stored(desktop)).containsExactly("earlier-0: other game");
    }

    @Test
    void manualTimingNeverAutosavesButStillShowsWhatIsStored() throws IOException {
        commit(launch(NOVEL.autosave(Pipe.singleSlot(A))).startState(), "before");
        Wiring manual = NOVEL.autosave(Pipe.manual(Pipe.singleSlot(A)));
        try (Kagari kagari = launch(manual)) {
            commit(kagari.startState(), "after").save(Slot.quick());
        }
        assertThat(stored(manual)).containsExactly("quick: after", "auto-0: before");
    }

    @Test
    void eachBranchKeepsItsOwnTimingAndTransforms() throws IOException {
        StateGame game = launch(NOVEL.autosave(Pipe.truncateHistory(
                        2,
                        Pipe.tee(
                                Pipe.singleSlot(A),
                                Pipe.debounced(
                                        Duration.ofMillis(100),
                                        Pipe.tee(
                                                Pipe.stripHistory(Pipe.singleSlot(B)),
                                                Pipe.manual(Pipe.singleSlot(C))))))))
                .startState();
        commit(game, "1", "2", "3", "4");
        assertThat(writes).extracting(Write::branch).containsExactly("a", "a", "a", "a");
        pass(100);
        assertThat(writes).extracting(Write::branch).containsExactly("a", "a", "a", "a", "b");
        assertThat(loaded(launch(NOVEL.autosave(Pipe.singleSlot(A))), Slot.auto(0))
                        .undoable())
                .isEqualTo(2);
        assertThat(loaded(launch(NOVEL.autosave(Pipe.singleSlot(B))), Slot.auto(0))
                        .undoable())
                .isZero();
    }

    @Test
    void eachLoneCommitIsWrittenOnceQuiet() throws IOException {
        StateGame game = launch(DEBOUNCED).startState();
        for (String title : List.of("1", "2")) {
            commit(game, title);
            pass(200);
            assertThat(stored(DEBOUNCED)).startsWith("auto-0: " + title);
        }
    }

    @Test
    void closingOpensEveryGateOfEveryBranch() throws IOException {
        Duration quiet = Duration.ofSeconds(1);
        Pipe twice = Pipe.debounced(quiet, Pipe.debounced(quiet, Pipe.singleSlot(B)));
        try (Kagari kagari = launch(NOVEL.autosave(Pipe.tee(Pipe.debounced(quiet, Pipe.singleSlot(A)), twice)))) {
            commit(kagari.startState(), "last");
        }
        assertThat(writes).extracting(Write::branch).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void waitingSaveOfANewGameIsAlreadyTheNewest() throws IOException {
        commit(launch(NOVEL.autosave(Pipe.rollingSnapshots(A, 5))).startState(), "1", "2", "3");
        Kagari kagari = launch(DEBOUNCED);
        commit(kagari.startState(), "new");
        assertThat(slots(kagari)).containsExactly("auto-0: new", "auto-1: 3", "auto-2: 2", "auto-3: 1");
    }
}
