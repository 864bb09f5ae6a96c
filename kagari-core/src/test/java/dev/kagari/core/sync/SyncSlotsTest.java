package dev.kagari.core.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.sync.Fork;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Devices;
import dev.kagari.core.testing.Stores;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyncSlotsTest extends Devices {
    // The laptop's clock is years ahead, which must never decide anything.
    private final Device desk = new Device("2026-01-01T00:00:00Z");
    private final Device laptop = new Device("2031-01-01T00:00:00Z");

    @BeforeEach
    void launchWithoutAutosaves() throws IOException {
        for (Device device : List.of(desk, laptop)) {
            device.wiring = device.wiring.autosave(Pipe.manual(Pipe.singleSlot(SYNCED)));
            device.launch();
        }
    }

    private void share(String title) throws IOException {
        desk.play(title).save(0).sync();
        laptop.sync().load("0");
    }

    @Test
    void saveThatReplacedAnotherKnowinglyReplacesItEverywhere() throws IOException {
        share("old");
        desk.startAgain().play("unrelated").save(0);
        level(desk, laptop);
        assertThat(laptop.slots()).containsExactly("0: unrelated", "earlier-0: old");
    }

    @Test
    void olderSavePutOverItsDescendantStays() throws IOException {
        desk.play("early").save(1).play("late").save(0);
        level(desk, laptop);
        laptop.slots();
        laptop.load("1").save(0);
        level(laptop, desk);
        assertThat(desk.slots()).containsExactly("0: early", "1: early", "earlier-0: late");
    }

    @Test
    void descendantWinsEvenIfItIsARewindAndItsWriterNeverSawTheOther() throws IOException {
        laptop.play("1", "2", "3").save(1).sync().save(0);
        desk.sync().load("1").game.undo();
        desk.save(0);
        level(laptop, desk);
        assertThat(laptop.slots()).containsExactly("0: 2", "1: 3");
        assertThat(laptop.forks()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void forkKeepsBothAndProgressHasTheSlot(boolean deskFirst) throws IOException {
        share("start");
        desk.play("cave", "castle").save(0);
        laptop.play("beach").save(0);
        level(deskFirst ? desk : laptop, deskFirst ? laptop : desk);
        for (Device device : List.of(desk, laptop)) {
            assertThat(device.slots()).containsExactly("0: castle", "earlier-0: beach");
            assertThat(device.forks()).containsExactly("0: castle | earlier-0: beach");
            assertThat(device.warned()).containsOnlyOnce(Warning.Kind.FORKED);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, beach, castle", "false, castle, beach"})
    void pickEndsTheForkEverywhereAndKeepsTheOther(boolean swaps, String inSlot, String kept) throws IOException {
        forkKeepsBothAndProgressHasTheSlot(true);
        Fork fork = laptop.kagari.forks().get(0);
        assertThat(laptop.kagari.pick(fork, swaps ? fork.setAside() : fork.inSlot()))
                .isTrue();
        level(laptop, desk);
        for (Device device : List.of(desk, laptop)) {
            assertThat(device.slots()).containsExactly("0: " + inSlot, "earlier-0: " + kept);
            assertThat(device.forks()).isEmpty();
        }
        assertThat(desk.kagari.pick(fork, fork.setAside())).isFalse();
    }

    @Test
    void deleteTravelsAndTheSameSaveCanBeMadeAgain() throws IOException {
        share("one");
        desk.kagari.delete(Slot.manual(0));
        level(desk, laptop);
        assertThat(laptop.slots()).isEmpty();
        desk.save(0);
        level(desk, laptop);
        assertThat(laptop.slots()).containsExactly("0: one");
    }

    @Test
    void deleteGivesWayToASaveThatItDidNotKnowOf() throws IOException {
        share("one");
        laptop.play("two").save(0);
        desk.kagari.delete(Slot.manual(0));
        level(desk, laptop);
        assertThat(desk.slots()).containsExactly("0: two");
    }

    @Test
    void saveThatArrivedUnseenIsNeitherOverwrittenNorDeleted() throws IOException {
        share("one");
        desk.save(1).sync();
        laptop.sync().slots();
        desk.play("two").save(0).play("three").save(1).sync();
        laptop.sync().play("other").save(0).kagari.delete(Slot.manual(1));
        assertThat(laptop.slots()).containsExactly("0: other", "earlier-0: three", "earlier-1: two");
    }

    @Test
    void remoteThatWasErasedOrRestoredFromABackupIsFilledAgain() throws IOException {
        share("old");
        Map<String, byte[]> backup = Stores.files(cloud);
        desk.startAgain().play("new").save(0).save(1).sync();
        for (Key key : Stores.keys(cloud, "")) {
            cloud.delete(key);
        }
        for (var file : backup.entrySet()) {
            cloud.write(new Key(file.getKey()), file.getValue());
        }
        level(desk, laptop);
        assertThat(laptop.slots()).containsExactly("0: new", "1: new", "earlier-0: old");
    }

    @Test
    void stampCopiedByHandToAnotherSlotClaimsNothingThere() throws IOException {
        desk.play("keep me").save(1).sync().startAgain().play("other").save(0);
        desk.disk.write(
                new Key("game/player/slots/1.save"), Stores.files(desk.disk).get("game/player/slots/0.save"));
        assertThat(String.join(" ", desk.sync().slots())).contains("keep me");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void damagedCopyGivesWayToTheSoundOne(boolean isLocal) throws IOException {
        share("whole");
        (isLocal ? desk.disk : cloud).damage(new Key("game/player/slots/0.save"));
        level(desk, laptop);
        assertThat(desk.slots()).containsExactly("0: whole", "earlier-0: DAMAGED");
        assertThat(desk.warned()).containsExactly(Warning.Kind.SET_ASIDE);
        assertThat(new Device("2026-01-01T00:00:00Z").launch().slots()).startsWith("0: whole");
    }

    @Test
    void saveUnderAnotherKeyIsLeftAloneAndHoldsUpNoOtherSlot() throws IOException {
        desk.wiring = desk.wiring.codecs(List.of(Part.<Codec>of("hmac").with("key", "the first key, long enough")));
        desk.launch().play("signed").save(0).sync();
        laptop.play("plain").save(0).save(1);
        assertThatThrownBy(laptop::sync).hasMessageContaining("Slot 0 differs between the devices");
        assertThat(laptop.slots()).containsExactly("0: plain", "1: plain");
        assertThat(desk.sync().slots()).containsExactly("0: signed", "1: WRONG_KEY");
    }

    @Test
    void deviceThatWasAwayForManyLoadsAndLaunchesSeesNoFork() throws IOException {
        share("0");
        for (int launch = 1; launch <= 50; launch++) {
            desk.launch().load("0").play("" + launch).save(0);
        }
        level(desk, laptop);
        assertThat(laptop.slots()).containsExactly("0: 50");
    }

    @Test
    void deletingMakesRoomOnAFullDisk() throws IOException {
        share("one");
        desk.disk.inject(Fault.FULL);
        desk.kagari.delete(Slot.manual(0));
        assertThat(desk.slots()).isEmpty();
    }

    @Test
    void persistedHistoryTravelsWithTheSaveThatNeedsIt() throws IOException {
        for (Device device : List.of(desk, laptop)) {
            device.wiring = device.wiring
                    .manualSlots(SYNCED, 8, List.of(Part.of("stripHistory")))
                    .history(Wiring.Undo.windowed("diff", 10).persistedHistory(SYNCED));
            device.launch();
        }
        desk.play("1", "2", "3").save(0).sync();
        assertThat(laptop.sync().load("0").game.undo().title()).isEqualTo("2");
        laptop.kagari.delete(Slot.manual(0));
        level(laptop, desk);
        assertThat(Stores.keys(cloud, "history")).isEmpty();
    }

    @Test
    void askingForForksShowsThePlayerNoSave() throws IOException {
        share("one");
        desk.play("two", "three").save(0).sync();
        assertThat(laptop.sync().forks()).isEmpty();
        assertThat(laptop.play("other").save(0).slots()).containsExactly("0: other", "earlier-0: three");
    }

    private Kagari direct() throws IOException {
        Store store = Store.of("cloud", "memory");
        return Kagari.builder()
                .data(Path.of("unused"))
                .wiring(on(store, 1).autosave(Pipe.manual(Pipe.singleSlot(store))))
                .use("cloud", cloud)
                .open();
    }

    @Test
    void serverThatUsesTheRemoteDirectlyReplacesAndDeletesAsADeviceDoes() throws IOException {
        desk.play("early").save(1).play("late").save(0).sync();
        try (Kagari server = direct()) {
            Stores.loaded(server, Slot.manual(1)).save(Slot.manual(0));
            server.delete(Slot.manual(1));
        }
        assertThat(desk.sync().slots()).containsExactly("0: early", "earlier-0: late");
    }

    @Test
    void olderSaveFromAWriterThatKeepsNoStampsIsKept() throws IOException {
        try (Kagari server = direct()) {
            StateGame game = server.startState();
            game.commit(Moment.EMPTY.titled("early"));
            game.save(Slot.manual(1));
            game.commit(Moment.EMPTY.titled("late"));
            game.save(Slot.manual(0));
            desk.sync();
            Stores.loaded(server, Slot.manual(1)).save(Slot.manual(0));
        }
        assertThat(desk.sync().slots()).containsExactly("0: late", "1: early", "earlier-0: early", "earlier-1: late");
    }

    @Test
    void pickConcernsOnlyTheForkThatWasShown() throws IOException {
        desk.play("cave", "castle").save(0).play("keep").save(1);
        laptop.play("beach").save(0).play("dunes").save(1);
        level(desk, laptop);
        Fork second = laptop.kagari.forks().stream()
                .filter(fork -> fork.inSlot().slot().equals(Slot.manual(0)))
                .findFirst()
                .orElseThrow();

        assertThat(laptop.kagari.pick(second, second.setAside())).isTrue();
        assertThat(laptop.kagari.pick(second, second.setAside())).isFalse();

        assertThat(laptop.slots()).startsWith("0: beach", "1: keep");
        assertThat(laptop.forks()).singleElement().asString().matches("1: keep .*dunes");
    }

    @Test
    void deleteThatHadToMakeRoomFirstStillTravels() throws IOException {
        share("one");
        desk.atDisk.once("swap", () -> {
            throw new StorageException(StorageException.Kind.FULL, "No room.");
        });
        desk.kagari.delete(Slot.manual(0));
        level(desk, laptop);
        assertThat(laptop.slots()).isEmpty();
        assertThat(desk.slots()).isEmpty();
    }

    @Test
    void saveThatAnotherDeviceSendsInTheMiddleOfARoundIsMergedInThatRound() throws IOException {
        share("start");
        laptop.play("beach").save(0);
        desk.play("cave", "castle").save(0);
        desk.atCloud.once("swap .*0.save", laptop::sync);

        desk.sync();

        assertThat(new Device("2026-01-01T00:00:00Z").launch().slots())
                .containsExactly("0: castle", "earlier-0: beach");
    }

    @Test
    void deleteGivesWayEvenToASaveThatCannotBeRead() throws IOException {
        share("one");
        laptop.play("two").save(0).sync();
        cloud.damage(new Key("game/player/slots/0.save"));
        desk.kagari.delete(Slot.manual(0));
        assertThat(desk.sync().slots()).containsExactly("0: DAMAGED");
    }

    @Test
    void playerIsToldOnceOfANewSaveInASlotThatTheyLoadedAndNotOfTheirOwn() throws IOException {
        share("one");
        assertThat(laptop.play("two").save(0).sync().warned()).isEmpty();
        for (String title : List.of("three", "four")) {
            desk.sync().load("0").play(title).save(0).sync();
            laptop.sync();
        }
        assertThat(laptop.warnings)
                .singleElement()
                .matches(warning -> warning.message().contains("slot 0 has arrived"));
    }

    @Test
    void importedExportOfASyncedSaveIsANewWriteAndNotTheOldOne(@TempDir Path folder) throws IOException {
        share("old");
        Path file = folder.resolve("old.save");
        desk.kagari.exportSave(Slot.manual(0), file);
        var plain = new Device("2026-01-01T00:00:00Z");
        level(desk.startAgain().play("newer", "and further").save(0), laptop);
        try (Kagari server = Kagari.builder()
                .data(Path.of("unused"))
                .use("default", plain.disk)
                .open()) {
            server.importSave(file, Slot.manual(0), false);
        }
        assertThat(plain.launch().sync().slots()).containsExactly("0: and further", "earlier-0: old", "earlier-1: old");
    }

    @Test
    void listenerHearsOfHistoryAndOfASaveThatIsSetAside() throws IOException {
        for (Device device : List.of(desk, laptop)) {
            device.wiring =
                    device.wiring.history(Wiring.Undo.windowed("diff", 10).persistedHistory(SYNCED));
            device.launch();
        }
        level(desk.play("cave", "castle").save(0), laptop.play("beach").save(0));

        assertThat(desk.moves)
                .extracting(move -> move.direction() + " " + move.what() + " " + move.slot())
                .containsExactlyInAnyOrder("SENT HISTORY null", "SENT SAVE 0", "RECEIVED SET_ASIDE 0");
        assertThat(desk.warnings)
                .singleElement()
                .matches(warning -> warning.message().startsWith("Slot 0 went two ways"));
    }

    @Test
    void namedSlotsForkAndOnlyThePlayersSettingsTravel() throws IOException {
        desk.play("desk").game.save(Slot.named("Boss"));
        laptop.play("laptop", "further").game.save(Slot.named("Boss"));
        desk.kagari.settings().set("volume", Value.of(1));
        desk.kagari.deviceSettings().set("width", Value.of(800));
        level(desk, laptop);

        assertThat(desk.forks()).containsExactly("named:Boss: further | earlier-0: desk");
        Fork fork = laptop.kagari.forks().get(0);
        assertThat(laptop.kagari.pick(fork, fork.setAside())).isTrue();
        level(laptop, desk);

        assertThat(desk.slots()).containsExactly("named:Boss: desk", "earlier-0: further");
        assertThat(laptop.kagari.settings().all()).containsOnlyKeys("volume");
        assertThat(laptop.kagari.deviceSettings().all()).isEmpty();
    }
}
