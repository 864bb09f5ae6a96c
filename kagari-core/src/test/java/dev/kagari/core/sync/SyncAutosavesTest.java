package dev.kagari.core.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.storage.Key;
import dev.kagari.api.sync.Fork;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.testing.Devices;
import dev.kagari.core.testing.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyncAutosavesTest extends Devices {
    private final Device desk = new Device("2026-01-01T00:00:00Z");
    private final Device laptop = new Device("2031-01-01T00:00:00Z");

    private void launch(int keep) throws IOException {
        desk.wiring = laptop.wiring = on(SYNCED, keep);
        desk.launch().play("start").sync();
        laptop.launch().sync().load("auto-0");
    }

    @Test
    void playGoesOnFromDeviceToDeviceAndOldAutosavesLeaveTheRemote() throws IOException {
        launch(2);
        laptop.play("a", "b", "c").sync();
        desk.sync().load("auto-0").play("d");
        level(desk, laptop);
        assertThat(laptop.slots()).containsExactly("auto-0: d", "auto-1: c");
        assertThat(Stores.keys(cloud, "auto")).hasSize(2);
        assertThat(laptop.warned()).containsExactly(Warning.Kind.SAVE_ARRIVED);
    }

    @Test
    void newGameAfterSeeingTheOldOneIsNoFork() throws IOException {
        launch(1);
        laptop.startAgain().play("fresh");
        level(laptop, desk);
        assertThat(desk.slots()).containsExactly("auto-0: fresh", "earlier-0: start");
        assertThat(desk.forks()).isEmpty();
    }

    @Test
    void progressAndNotTheNumberOfAutosavesDecidesAFork() throws IOException {
        launch(1);
        desk.play("cave", "castle");
        laptop.play("beach");
        for (int i = 0; i < 5; i++) {
            laptop.game.undo();
            laptop.kagari.flush();
            laptop.game.redo();
            laptop.kagari.flush();
        }
        level(desk, laptop);
        for (Device device : List.of(desk, laptop)) {
            assertThat(device.slots()).containsExactly("auto-0: castle", "earlier-0: beach");
            assertThat(device.forks()).containsExactly("auto-0: castle | earlier-0: beach");
            assertThat(device.warned()).containsOnlyOnce(Warning.Kind.FORKED);
        }
    }

    @Test
    void goingOnFromAStaleSaveAfterANewerOneArrivedIsAFork() throws IOException {
        launch(1);
        desk.play("cave", "castle").sync();
        laptop.sync().play("beach").sync();
        assertThat(laptop.forks()).containsExactly("auto-0: castle | earlier-0: beach");
    }

    @Test
    void twoDevicesThatPlayAtOncePileNothingUp() throws IOException {
        launch(1);
        for (int i = 1; i <= 8; i++) {
            desk.play("desk " + i, "desk " + i + "b").sync();
            laptop.play("laptop " + i).sync();
        }
        assertThat(desk.sync().slots()).containsExactly("auto-0: desk 8b", "earlier-0: laptop 8");
    }

    @Test
    void loserOutlastsMoreThanTenNewGames() throws IOException {
        launch(1);
        desk.play("cave", "castle");
        laptop.play("beach");
        level(desk, laptop);
        for (int game = 0; game < 12; game++) {
            desk.startAgain().play("1", "2", "3", "4").sync();
        }
        assertThat(laptop.sync().slots()).anyMatch(slot -> slot.endsWith("beach"));
    }

    @ParameterizedTest
    @CsvSource({"true, beach, castle", "false, castle, beach"})
    void pickMakesOneTheNewestEverywhere(boolean swaps, String newest, String kept) throws IOException {
        launch(1);
        desk.play("cave", "castle");
        laptop.play("beach");
        level(desk, laptop);
        Fork fork = desk.kagari.forks().get(0);
        assertThat(desk.kagari.pick(fork, swaps ? fork.setAside() : fork.inSlot()))
                .isTrue();
        level(desk, laptop);
        assertThat(laptop.slots()).containsExactly("auto-0: " + newest, "earlier-0: " + kept);
        laptop.load("auto-0").play("on");
        level(laptop, desk);
        assertThat(desk.slots()).containsExactly("auto-0: on", "earlier-0: " + kept);
        assertThat(desk.forks()).isEmpty();
    }

    @Test
    void deletedSavesDoNotComeBackAndNoEarlierOneTakesTheirPlace() throws IOException {
        launch(1);
        desk.startAgain().play("second").startAgain().play("third");
        level(desk, laptop);
        laptop.slots();
        laptop.kagari.delete(Slot.earlier(1));
        laptop.kagari.delete(Slot.auto(0));
        level(desk, laptop);
        assertThat(desk.slots()).containsExactly("earlier-0: second").isEqualTo(laptop.slots());
    }

    @Test
    void damagedLocalAutosaveIsMended() throws IOException {
        launch(1);
        laptop.disk.damage(Stores.keys(laptop.disk, "auto").get(0));
        assertThat(laptop.sync().slots()).containsExactly("auto-0: start");
    }

    @Test
    void twoDevicesThatPlayedBeforeTheyWereSyncedFork() throws IOException {
        desk.launch().play("desk", "desk more");
        laptop.launch().play("laptop");
        for (Device device : List.of(desk, laptop)) {
            for (Key key : Stores.keys(device.disk, "auto")) {
                device.disk.write(
                        key,
                        StampFormat.strip(device.disk.read(key).orElseThrow().bytes()));
            }
        }
        level(desk, laptop);
        assertThat(laptop.forks()).singleElement().asString().matches("auto-0: desk more \\| auto-.: laptop");
    }

    @Test
    void playerWhoLoadedBeforeANewerSaveArrivedIsToldAndLoadingASlotDoesNotShowIt() throws IOException {
        launch(1);
        laptop.save(0);
        desk.play("cave", "castle").sync();
        assertThat(laptop.sync().warned()).containsExactly(Warning.Kind.SAVE_ARRIVED);
        assertThat(laptop.forks()).isEmpty();
        assertThat(laptop.load("0").play("beach").sync().forks()).containsExactly("auto-0: castle | earlier-0: beach");
    }

    @Test
    void largerLocalBranchDoesNotMoveTheSyncedOne() throws IOException {
        launch(1);
        desk.wiring = desk.wiring.autosave(
                Pipe.tee(Pipe.rollingSnapshots(SYNCED.parts().get(0), 10), Pipe.singleSlot(SYNCED)));
        desk.launch().load("auto-0").play("on").sync();
        assertThat(laptop.sync().slots()).containsExactly("auto-0: on");
    }

    @Test
    void damagedNewestAutosaveOfTheRemoteIsMended() throws IOException {
        launch(1);
        cloud.damage(Stores.keys(cloud, "auto").get(0));
        desk.sync();
        assertThat(new Device("2026-01-01T00:00:00Z").launch().slots()).containsExactly("auto-0: start");
    }

    @Test
    void newGameAfterAPickOrAfterTheSavePageIsNoFork() throws IOException {
        launch(1);
        desk.play("cave", "castle");
        laptop.play("beach");
        level(desk, laptop);
        Fork fork = laptop.kagari.forks().get(0);
        laptop.kagari.pick(fork, fork.inSlot());
        level(laptop.startAgain().play("fresh"), desk);
        assertThat(desk.forks()).isEmpty();

        assertThat(desk.slots()).startsWith("auto-0: fresh");
        level(desk.startAgain().play("fresher"), laptop);
        assertThat(laptop.forks()).isEmpty();
        assertThat(laptop.slots()).startsWith("auto-0: fresher");
    }

    @Test
    void deletedEarlierSaveLeavesEveryStore() throws IOException {
        launch(1);
        level(desk.startAgain().play("second"), laptop);
        Key first = Stores.keys(cloud, ".auto.").get(0);
        laptop.slots();

        laptop.kagari.delete(Slot.earlier(0));
        level(laptop, desk);

        assertThat(Stream.of(cloud, desk.disk, laptop.disk))
                .noneMatch(store -> Stores.keys(store, "").contains(first));
    }

    @Test
    void earlierSavesFromBeforeSyncingWasTurnedOnMakeNoFork() throws IOException {
        try (Kagari unsynced = Kagari.builder()
                .data(Path.of("unused"))
                .use("default", desk.disk)
                .autoSlots(1)
                .open()) {
            for (String title : List.of("first", "second")) {
                unsynced.startState().commit(Moment.EMPTY.titled(title));
            }
        }
        desk.wiring = on(SYNCED, 1);
        assertThat(desk.launch().sync().slots()).containsExactly("auto-0: second", "earlier-0: first");
        assertThat(desk.forks()).isEmpty();
    }

    @Test
    void pickPassesANewerAutosaveInABranchThatIsNotSynced() throws IOException {
        launch(1);
        laptop.play("beach");
        desk.wiring =
                desk.wiring.autosave(Pipe.tee(Pipe.singleSlot(SYNCED), Pipe.singleSlot(Store.of("near", "memory"))));
        level(desk.launch().load("auto-0").play("cave", "castle"), laptop);
        Fork fork = desk.kagari.forks().get(0);

        desk.kagari.pick(fork, fork.setAside());

        assertThat(desk.slots()).startsWith("auto-0: beach").anyMatch(slot -> slot.endsWith("castle"));
    }
}
