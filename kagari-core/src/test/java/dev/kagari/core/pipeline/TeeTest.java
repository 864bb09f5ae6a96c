package dev.kagari.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Write;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Stores;
import dev.kagari.core.testing.Tripwire;
import dev.kagari.testkit.FaultyBackend;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class TeeTest extends Stores {
    private static final Wiring TEE =
            NOVEL.autosave(Pipe.tee(Pipe.stripHistory(Pipe.singleSlot(B)), Pipe.rollingSnapshots(A, 3)));

    private Kagari launchOnRealThreads() {
        return launch(builder(TEE).executor(task -> new Thread(task).start()));
    }

    /** Runs a call that waits for a stalled store, while time passes. */
    private <T> T outwait(Callable<T> call) throws Exception {
        var result = new FutureTask<>(call);
        new Thread(result).start();
        while (!result.isDone()) {
            // Only once every other call is over, or a sound store would seem to have stalled as well.
            if (Thread.getAllStackTraces().keySet().stream()
                    .allMatch(thread -> thread == Thread.currentThread() || !isBusy(thread))) {
                clock.advance(Duration.ofSeconds(1));
            }
        }
        return result.get();
    }

    private static boolean isBusy(Thread thread) {
        return thread.getName().matches("kagari-storage.*|Thread-.*")
                && thread.getState() != Thread.State.WAITING
                && thread.getState() != Thread.State.TIMED_WAITING;
    }

    @Test
    void stalledBranchDelaysNoOtherAndQueuesOnlyWhatItWouldKeep() throws Exception {
        b.inject(Fault.STALLED_WRITES);
        Kagari kagari = launchOnRealThreads();
        StateGame game = commit(kagari.startState(), "first");
        b.awaitStall();
        assertThat(writes.take().branch()).isEqualTo("a");
        for (int i = 1; i <= 200; i++) {
            if (i == 101) {
                game = kagari.startState();
            }
            commit(game, "" + i);
            assertThat(writes.take().branch()).isEqualTo("a");
        }
        game.save(Slot.quick());
        assertThat(slots(kagari))
                .containsExactly("quick: 200", "auto-0: 200", "auto-1: 199", "auto-2: 198", "earlier-0: 100");

        b.inject(Fault.NONE);
        kagari.close();
        assertThat(writes.stream().filter(write -> write.branch().equals("b")))
                .as("the one that hung, and the last of each playthrough")
                .hasSize(3);
        assertThat(slots(launch(NOVEL.autosave(Pipe.singleSlot(B)))))
                .containsExactly("quick: 200", "auto-0: 200", "earlier-0: 100");
    }

    @Test
    void branchThatHangsIsGivenUpOnByReadsAndReportedByAFlush() throws Exception {
        Kagari kagari = launchOnRealThreads();
        b.inject(Fault.STALLED);
        commit(kagari.startState(), "1");
        b.awaitStall();
        writes.take();
        assertThat(outwait(() -> slots(kagari))).containsExactly("auto-0: 1");
        assertThat(warnings).anyMatch(warning -> warning.kind() == Warning.Kind.BRANCH_UNREACHABLE);
        assertThat(outwait(() -> catchThrowable(kagari::flush)))
                .hasMessageContaining("\"b\" has not answered for 30 seconds");

        b.inject(Fault.NONE);
        assertThat(writes.take()).matches(write -> write.branch().equals("b") && write.failure() == null);
        kagari.flush();
    }

    @Test
    void failedWriteIsReportedAndRetriedWithNoFurtherCommit() throws IOException {
        Kagari kagari = launch(TEE);
        b.inject(Fault.FULL);
        commit(kagari.startState(), "1");
        assertThat(writes)
                .extracting(write -> write.branch() + " " + (write.failure() == null))
                .containsExactly("b false", "a true");
        assertThat(writes).allMatch(write -> write.size() > 100);
        assertThat(warnings)
                .singleElement()
                .matches(warning -> warning.message().contains("\"b\". The disk is full."));
        assertThatThrownBy(kagari::flush).hasMessageContaining("The disk is full.");

        b.inject(Fault.NONE);
        clock.advance(Duration.ofSeconds(1));
        background.runAll();
        assertThat(keys(b, "auto")).hasSize(1);
    }

    @Test
    void writeThatLandedButFailedIsNotStoredTwice() throws IOException {
        Kagari kagari = launch(NOVEL);
        backend.inject(Fault.LOST_REPLIES);
        commit(kagari.startState(), "1");
        backend.inject(Fault.NONE);
        kagari.flush();
        assertThat(keys(backend, "auto")).hasSize(1);
    }

    @Test
    void staleBranchNeverWinsEvenIfTheClockWentBack() throws IOException {
        commit(
                launch(builder(TEE).clock(Clock.offset(clock, Duration.ofDays(999))))
                        .startState(),
                "old");
        Kagari kagari = launch(TEE);
        b.inject(Fault.FULL);
        commit(kagari.startState(), "new");
        assertThat(slots(launch(TEE))).containsExactly("auto-0: new", "auto-1: old");
    }

    @Test
    void branchThatWasAwayAllAlongDoesNotWinWithItsHigherCount() throws IOException {
        commit(launch(NOVEL.autosave(Pipe.singleSlot(B))).startState(), "1", "2", "3", "old");
        b.inject(Fault.UNREACHABLE);
        clock.advance(Duration.ofMinutes(1));
        commit(launch(TEE).startState(), "new");
        b.inject(Fault.FULL);
        assertThat(slots(launch(TEE))).containsExactly("auto-0: new", "auto-1: old");
    }

    @Test
    void copyWithMoreHistoryWinsUntilItIsDamaged() throws IOException {
        commit(launch(TEE).startState(), "1", "2", "3");
        assertThat(loaded(launch(TEE), Slot.auto(0)).undoable()).isEqualTo(2);
        a.damage(keys(a, "auto").get(2));
        assertThat(loaded(launch(TEE), Slot.auto(0)).undoable()).isZero();
        assertThat(slots(launch(TEE))).containsExactly("auto-0: 3", "auto-1: 2", "auto-2: 1");
        b.damage(keys(b, "auto").get(0));
        assertThat(slots(launch(TEE))).containsExactly("auto-0: DAMAGED", "auto-1: 2", "auto-2: 1");
    }

    @Test
    void deletedSaveDoesNotComeBackFromABranchThatMissedIt() throws IOException {
        commit(launch(TEE).startState(), "1", "2");
        Map<String, byte[]> backup = files(b);
        Kagari kagari = launch(TEE);
        kagari.delete(Slot.auto(0));
        commit(kagari.startState(), "a", "b", "c", "d");
        for (var file : backup.entrySet()) {
            b.write(new Key(file.getKey()), file.getValue());
        }
        assertThat(slots(launch(TEE))).containsExactly("auto-0: d", "auto-1: c", "auto-2: b", "earlier-0: 1");
        background.runAll();
        assertThat(files(b))
                .as("and that branch catches up")
                .doesNotContainKeys(backup.keySet().toArray(String[]::new));
    }

    @Test
    void deleteFailsIfNoLastingStoreCanRememberIt() throws IOException {
        Kagari kagari = launch(TEE);
        commit(kagari.startState(), "1");
        Stream.of(a, backend).forEach(store -> store.inject(Fault.FULL));
        b.inject(Fault.UNREACHABLE);
        assertThatThrownBy(() -> kagari.delete(Slot.auto(0))).isInstanceOf(IOException.class);
    }

    @Test
    void fullDiskDoesNotKeepThePlayerFromDeleting() throws IOException {
        Kagari kagari = launch(NOVEL);
        commit(kagari.startState(), "1", "2");
        backend.inject(Fault.FULL);
        kagari.delete(Slot.auto(0));
        assertThat(slots(kagari)).containsExactly("auto-0: 1");
    }

    @Test
    void branchThatIsAwayIsNeverTakenForAnEmptyOne() throws IOException {
        a.inject(Fault.UNREACHABLE);
        Kagari kagari = launch(TEE);
        assertThat(slots(kagari)).containsExactly("auto-0: INACCESSIBLE");
        assertThatThrownBy(() -> kagari.startState().load(Slot.auto(0))).hasMessageContaining("unreachable");
    }

    @Test
    void twoBranchesOnOneBackendDoNotRotateEachOthersSaves() throws IOException {
        Kagari kagari = launch(NOVEL.autosave(Pipe.tee(Pipe.rollingSnapshots(A, 3), Pipe.singleSlot(A))));
        commit(kagari.startState(), "1", "2", "3", "4");
        assertThat(slots(kagari)).containsExactly("auto-0: 4", "auto-1: 3", "auto-2: 2");
        assertThat(writes).extracting(Write::branch).containsOnly("a", "a#2");
    }

    @Test
    void neitherAnotherSpellingOfAFolderNorTheOrderOfATeeCostsASave(@TempDir Path folder) throws IOException {
        Store dot = Store.of("dot", "filesystem").with("path", ".");
        Pipe rolling = Pipe.rollingSnapshots(dot, 10);
        Pipe single = Pipe.singleSlot(Store.of("again", "filesystem").with("path", "./"));
        try (Kagari kagari = Kagari.builder()
                .data(folder)
                .wiring(NOVEL.autosave(Pipe.tee(single, rolling)))
                .open()) {
            commit(kagari.startState(), "1", "2", "3", "4");
            kagari.flush();
            kagari.delete(Slot.auto(3));
        }
        for (Pipe pipe : List.of(Pipe.tee(rolling, single), rolling)) {
            try (Kagari kagari =
                    Kagari.builder().data(folder).wiring(NOVEL.autosave(pipe)).open()) {
                assertThat(slots(kagari)).containsExactly("auto-0: 4", "auto-1: 3", "auto-2: 2");
            }
        }
    }

    @Test
    void saveThatLosesAManualSlotIsKeptBesideItAndNotInAPassingBranch() throws IOException {
        Wiring wiring = NOVEL.autosave(Pipe.singleSlot(C));
        Kagari other = launch(wiring);
        commit(launch(wiring).startState(), "loses").save(Slot.quick());
        commit(other.startState(), "wins").save(Slot.quick());
        assertThat(slots(launch(NOVEL))).containsExactly("quick: wins", "earlier-0: loses");
    }

    @Test
    void saveThatCannotBeEncodedBlocksNoLaterOne() throws IOException {
        Kagari kagari = launch(NOVEL);
        StateGame game = kagari.startState();
        Value deep =
                Stream.iterate(Value.NULL, Value::items).skip(300).findFirst().orElseThrow();
        game.commit(Moment.EMPTY.with("deep", deep));
        assertThatThrownBy(kagari::flush).hasMessageContaining("nested more than 256");
        game.commit(Moment.EMPTY.titled("flat"));
        kagari.flush();
        assertThat(slots(kagari)).containsExactly("auto-0: flat");
    }

    @Test
    void deletingOneWaitingSaveCancelsNoOtherAndLeavesNoRecordWhereNoneIsNeeded() throws IOException {
        Kagari kagari = launch(NOVEL);
        StateGame game = kagari.startState();
        Stream.of("1", "2", "3").forEach(title -> game.commit(Moment.EMPTY.titled(title)));

        kagari.delete(Slot.auto(1));
        kagari.flush();

        assertThat(slots(launch(NOVEL))).containsExactly("auto-0: 3", "auto-1: 1");
        assertThat(keys(backend, ".gone.")).isEmpty();
    }

    @Test
    void deleteThatFailedIsNotCarriedOutLater() throws IOException {
        var store = new Tripwire(backend);
        Kagari kagari = launch(builder(NOVEL).use("default", store));
        commit(kagari.startState(), "1");
        store.refuse("write|delete");
        assertThatThrownBy(() -> kagari.delete(Slot.auto(0))).hasMessageContaining("refuses");

        store.clear();
        kagari.flush();

        assertThat(slots(kagari)).containsExactly("auto-0: 1");
    }

    @Test
    void deleteThatOneBranchMissesSucceedsWithAWarning() throws IOException {
        var store = new Tripwire(b);
        Kagari kagari = launch(builder(TEE).use("b", store));
        commit(kagari.startState(), "1", "2");
        store.refuse("write|delete");

        kagari.delete(Slot.auto(0));

        assertThat(warnings)
                .singleElement()
                .matches(warning -> warning.message().contains("\"b\""));
        assertThat(slots(kagari)).containsExactly("auto-0: 1");
        store.clear();
        kagari.flush();
        assertThat(slots(launch(NOVEL.autosave(Pipe.singleSlot(B))))).isEmpty();
    }

    @Test
    void launchWarnsOfABranchThatIsAway() {
        b.inject(Fault.UNREACHABLE);
        launch(TEE);
        assertThat(warnings).singleElement().matches(warning -> warning.kind() == Warning.Kind.BRANCH_UNREACHABLE);
        assertThat(warnings.get(0).message()).contains("\"b\"", "may be newer");
    }

    @Test
    void firstAutosavePassesTheNumbersOfABranchThatIsNotWritten() throws IOException {
        Wiring both = NOVEL.autosave(Pipe.tee(Pipe.singleSlot(A), Pipe.singleSlot(B)));
        commit(
                launch(builder(both).clock(Clock.offset(clock, Duration.ofDays(999))))
                        .startState(),
                "old");
        for (Key key : keys(a, "")) {
            a.delete(key);
        }
        Wiring onlyA = NOVEL.autosave(Pipe.tee(Pipe.singleSlot(A), Pipe.manual(Pipe.singleSlot(B))));
        commit(launch(onlyA).startState(), "new");

        assertThat(slots(launch(both))).containsExactly("auto-0: new", "auto-1: old");
    }

    @Test
    void autosaveThatACrashFailedToRemoveDoesNotComeIntoViewWhenItsHeirIsDeleted() throws IOException {
        var store = new Tripwire(a);
        Kagari kagari = launch(builder(NOVEL.autosave(Pipe.singleSlot(A))).use("a", store));
        store.refuse("delete");
        commit(kagari.startState(), "replaced", "heir");
        assertThat(warnings).as("the save itself is safe").isEmpty();
        store.clear();

        kagari.delete(Slot.auto(0));

        assertThat(slots(kagari)).isEmpty();
    }

    @Test
    void newestAutosaveThatCannotBeReachedIsNotPassedOverForAnOlderOne() throws IOException {
        commit(launch(NOVEL).startState(), "1", "2");
        var store = new Tripwire(backend);
        store.refuse("read " + keys(backend, "auto").get(1).path());
        Kagari kagari = launch(builder(NOVEL).use("default", store));

        assertThat(slots(kagari)).containsExactly("auto-0: INACCESSIBLE", "auto-1: 1");
        assertThatThrownBy(() -> kagari.startState().load(Slot.auto(0))).hasMessageContaining("refuses");
    }

    @Test
    void saveIsNotCalledDamagedWhileACopyThatMayBeSoundIsOutOfReach() throws IOException {
        commit(launch(TEE).startState(), "1");
        for (FaultyBackend damaged : List.of(a, b)) {
            var store = new Tripwire(damaged == a ? b : a);
            store.refuse("read");
            damaged.damage(keys(damaged, "auto").get(0));
            assertThat(slots(launch(builder(TEE).use(damaged == a ? "b" : "a", store))))
                    .containsExactly("auto-0: INACCESSIBLE");
        }
    }

    @Test
    void autosaveThatWasOutOfReachForAWhileStillLeavesTheRotation() throws IOException {
        Wiring single = NOVEL.autosave(Pipe.singleSlot(A));
        commit(launch(single).startState(), "1");
        var store = new Tripwire(a);
        StateGame game = loaded(launch(builder(single).use("a", store)), Slot.auto(0));
        store.refuse("read");
        commit(game, "2");
        assertThat(keys(a, "auto")).hasSize(2);

        store.clear();
        commit(game, "3");
        assertThat(keys(a, "auto")).hasSize(1);
    }

    @Test
    void onlyTheLatest256DeletesAreRemembered() throws IOException {
        for (int i = 1; i <= 255; i++) {
            a.write(new Key("game/player/auto/%012d.gone.%016x.save".formatted(i, i)), new byte[1]);
        }
        Kagari kagari = launch(TEE);
        commit(kagari.startState(), "1", "2");
        kagari.delete(Slot.auto(0));
        assertThat(keys(a, ".gone.")).hasSize(256);
        kagari.delete(Slot.auto(0));

        assertThat(keys(a, ".gone.")).hasSize(256);
        assertThat(keys(a, "000000000001.gone.")).isEmpty();
        assertThat(slots(kagari)).isEmpty();
    }
}
