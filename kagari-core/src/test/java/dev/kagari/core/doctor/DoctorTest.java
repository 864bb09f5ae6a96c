package dev.kagari.core.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.check.Checkup;
import dev.kagari.api.check.Finding;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.Key;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Devices;
import dev.kagari.core.testing.Stores;
import dev.kagari.core.testing.Toy;
import dev.kagari.core.testing.Tripwire;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest extends Stores {
    private static final Store PACKED = B.through(List.of(Part.of("gzip")));
    private static final Wiring TEE =
            NOVEL.autosave(Pipe.tee(Pipe.rollingSnapshots(A, 3), Pipe.rollingSnapshots(PACKED, 2)));

    private static List<String> told(Checkup checkup) {
        return checkup.findings().stream()
                .map(finding -> finding.kind() + " " + finding.store())
                .toList();
    }

    private void play(Wiring wiring, String player) throws IOException {
        try (Kagari kagari = launch(builder(wiring).player(player))) {
            commit(kagari.startState(), "1", "2", "3").save(Slot.quick());
        }
    }

    private List<String> autosavesOn(Store store, String player) throws IOException {
        return slots(launch(
                        builder(NOVEL.autosave(Pipe.rollingSnapshots(store, 9))).player(player)))
                .stream()
                .filter(slot -> !slot.startsWith("quick"))
                .toList();
    }

    @Test
    void soundSavesOfEveryPlayerAreCountedAndLeftAlone() throws IOException {
        play(TEE, "kim");
        play(TEE, "zoë");
        Map<String, byte[]> before = files(a);
        assertThat(builder(TEE).doctor(true)).isEqualTo(new Checkup(2, 12, List.of()));
        assertThat(builder(TEE).player("kim").doctor(true).verified()).isEqualTo(6);
        assertThat(files(a)).containsExactlyEntriesOf(before);
    }

    @Test
    void damagedAutosaveIsRepairedThroughItsOwnBranchsCodecsButOnlyWhenAsked() throws IOException {
        play(TEE, "kim");
        Key newest = keys(b, "auto").get(1);
        b.damage(newest);
        assertThat(told(builder(TEE).doctor(false))).containsExactly("UNREADABLE b");
        assertThat(told(builder(TEE).doctor(true))).containsExactly("REPAIRED b");
        assertThat(autosavesOn(PACKED, "kim")).containsExactly("auto-0: 3", "auto-1: 2");
        assertThat(new String(files(b).get(newest.path()), UTF_8)).contains("gzip");
    }

    @Test
    void branchThatWasLostIsFilledWithWhatItWouldKeep() throws IOException {
        play(TEE, "kim");
        play(TEE, "kim");
        for (Key key : keys(b, "")) {
            b.delete(key);
        }
        assertThat(told(builder(TEE).doctor(false))).containsExactly("BEHIND b");
        assertThat(keys(b, "")).isEmpty();
        assertThat(told(builder(TEE).doctor(true))).isNotEmpty().containsOnly("REPAIRED b");
        assertThat(autosavesOn(PACKED, "kim")).containsExactly("auto-0: 3", "auto-1: 2", "auto-2: 3", "earlier-0: 3");
    }

    @Test
    void saveWithNoSoundCopyIsNamedAndKept() throws IOException {
        play(TEE, "kim");
        backend.damage(new Key("game/player-kim/slots/quick.save"));
        Map<String, byte[]> before = files(backend);
        Checkup checkup = builder(TEE).doctor(true);
        assertThat(checkup.findings())
                .singleElement()
                .extracting(Finding::place)
                .isEqualTo("game/player-kim/slots/quick.save");
        assertThat(checkup.isSound()).isFalse();
        assertThat(files(backend)).containsExactlyEntriesOf(before);
    }

    @Test
    void storeThatIsAwayIsOneFailureAndNeverEmptyOrSound() throws IOException {
        play(TEE, "kim");
        play(TEE, "zoë");
        b.inject(Fault.UNREACHABLE);
        assertThat(told(builder(TEE).doctor(true))).containsExactly("FAILED b");
    }

    @Test
    void whatACrashLeftIsClearedButNoSoundSaveThatThisWiringWouldNotKeep(@TempDir Path folder) throws IOException {
        try (Kagari kagari = Kagari.builder().data(folder).open()) {
            StateGame game = kagari.startState();
            for (String title : List.of("1", "2", "3")) {
                commit(game, title);
                kagari.flush();
            }
        }
        Files.writeString(folder.resolve("game/player/auto/.writing"), "half a sa");
        Kagari.Builder keepingTwo = Kagari.builder().data(folder).autoSlots(2);
        assertThat(told(keepingTwo.doctor(true))).containsExactly("CLEARED default");
        assertThat(keepingTwo.doctor(true)).isEqualTo(new Checkup(1, 3, List.of()));
    }

    @Test
    void halvesOfASyncedStoreRepairEachOther() throws IOException {
        Wiring synced = Devices.on(Store.synced("sync", A, Store.of("c", "memory")), 1);
        play(synced, "kim");
        c.damage(keys(c, "auto").get(0));
        a.damage(keys(a, "slots").get(0));
        assertThat(told(builder(synced).doctor(false))).containsExactly("UNREADABLE a", "UNREADABLE c");
        assertThat(told(builder(synced).doctor(true))).startsWith("REPAIRED c", "REPAIRED a");
        assertThat(slots(launch(builder(synced).player("kim"))))
                .containsExactly("quick: 3", "auto-0: 3", "earlier-0: DAMAGED");
    }

    @Test
    void onlySoundAutosavesAreGivenToABranchThatIsBehindAndEachIsNamed() throws IOException {
        Wiring wiring = TEE.manualSlots(A, 8);
        Kagari rival = launch(builder(wiring).player("kim"));
        play(wiring, "kim");
        loaded(rival, Slot.auto(1)).save(Slot.quick());
        a.damage(keys(a, ".auto.").get(1));
        for (Key key : keys(b, "")) {
            b.delete(key);
        }

        assertThat(told(builder(wiring).doctor(true))).containsExactly("REPAIRED b", "REPAIRED b", "UNREADABLE a");
        assertThat(autosavesOn(PACKED, "kim")).containsExactly("auto-0: 3", "auto-1: 1");
    }

    @Test
    void branchThatCannotBeRepairedIsAFailure() throws IOException {
        play(TEE, "kim");
        b.delete(keys(b, "auto").get(1));
        b.inject(Fault.FULL);
        assertThat(told(builder(TEE).doctor(true))).startsWith("FAILED b");
    }

    @Test
    void autosavesThatAnotherWiringLeftBesideTheManualSlotsAreNotCleared() throws IOException {
        play(NOVEL, "kim");
        List<Key> before = keys(backend, "");
        assertThat(told(builder(TEE).doctor(true))).doesNotContain("CLEARED default");
        assertThat(keys(backend, "")).isEqualTo(before);
    }

    @Test
    void repairSendsTheMetaThatTheRemoteLacks() throws IOException {
        Wiring synced = Devices.on(Store.synced("sync", A, Store.of("c", "memory")), 1);
        Kagari kagari = launch(synced);
        kagari.start(new Toy("mark good; Fin"));
        kagari.flush();
        kagari.abandon();

        builder(synced).doctor(true);

        assertThat(launch(Devices.on(Store.of("c", "memory"), 1)).meta().seen()).containsExactly("good");
    }

    @Test
    void localHalfsHistoryIsMendedFromTheRemoteButWhatNeedsAnotherKeyIsNotDamage() throws IOException {
        Store store = Store.synced("sync", A, Store.of("c", "memory"));
        Wiring synced =
                Devices.on(store, 1).history(Wiring.Undo.windowed("diff", 10).persistedHistory(store));
        play(synced, "kim");
        Map<String, byte[]> sound = files(a);
        a.damage(keys(a, ".steps").get(0));
        assertThat(told(builder(synced).doctor(true))).containsExactly("REPAIRED a");
        assertThat(files(a)).containsExactlyEntriesOf(sound);

        play(NOVEL.codecs(List.of(Part.<Codec>of("hmac").with("key", "a key that is long enough"))), "kim");
        byte[] signed =
                backend.read(keys(backend, ".auto.").get(0)).orElseThrow().bytes();
        Key newest = keys(a, ".auto.").get(0);
        a.write(newest, signed);
        assertThat(told(builder(synced).doctor(true))).containsExactly("UNREADABLE a");
        assertThat(files(a).get(newest.path())).isEqualTo(signed);
    }

    @Test
    void fileThatCannotBeReachedIsAFailureAndAStrangersFileIsNotCounted() throws IOException {
        play(TEE, "kim");
        a.write(new Key("game/player-kim/auto/notes.txt"), new byte[1]);
        assertThat(builder(TEE).doctor(false)).isEqualTo(new Checkup(1, 6, List.of()));

        var store = new Tripwire(a);
        store.refuse("read");
        assertThat(told(builder(TEE).use("a", store).doctor(false))).containsExactly("FAILED a");
    }
}
