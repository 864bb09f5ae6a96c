package dev.kagari.core.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kagari.api.Kagari;
import dev.kagari.api.Meta;
import dev.kagari.api.Position;
import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.storage.AccountProvider;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.sync.Move;
import dev.kagari.api.wiring.Store;
import dev.kagari.core.testing.Devices;
import dev.kagari.core.testing.Link;
import dev.kagari.core.testing.Stores;
import dev.kagari.core.testing.Toy;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class SyncTest extends Devices {
    private final Device desk = new Device("2026-01-01T00:00:00Z");
    private final Device laptop = new Device("2026-01-01T00:00:00Z");

    /** Runs a call that waits for the remote, and moves the clock until it gives up. */
    private static <T> T waitedOut(Device device, Callable<T> call) throws Exception {
        var task = new FutureTask<>(call);
        new Thread(task).start();
        while (!task.isDone()) {
            device.clock.advance(Duration.ofMillis(10));
        }
        return task.get();
    }

    @Test
    void gameSavesListsAndLoadsWhileTheRemoteHangs() throws Exception {
        desk.line.inject(Fault.STALLED);
        desk.launch();
        var round = new Thread(desk.background::runOne);
        round.start();
        desk.line.awaitStall();
        desk.play("one").save(0);
        assertThat(((StateLoad.Loaded) waitedOut(desk, () -> desk.game.load(Slot.manual(0)))).mayBeStale())
                .isTrue();
        assertThat(desk.slots()).containsExactly("0: one", "auto-0: one");
        // Only the quitting, since a clock that races could also give up on a read of the disk.
        waitedOut(desk, () -> {
            desk.quit();
            return desk;
        });
        assertThat(desk.warned()).containsExactly(Warning.Kind.SYNC_FAILED);
    }

    @Test
    void whatTheRemoteMissedIsSentWhenItReturnsWithOneWarning() throws IOException {
        desk.line.inject(Fault.UNREACHABLE);
        desk.launch().play("one").save(0).idle(Duration.ofMinutes(3));
        assertThat(desk.warned()).containsExactly(Warning.Kind.SYNC_FAILED);
        desk.line.inject(Fault.NONE);
        desk.idle(Duration.ofMinutes(1));
        assertThat(laptop.launch().slots()).containsExactly("0: one", "auto-0: one");
    }

    @Test
    void whatTheRemoteMissedIsSentAfterARestart() throws IOException {
        desk.line.inject(Fault.UNREACHABLE);
        desk.launch().play("one").save(0).quit();
        desk.line.inject(Fault.NONE);
        desk.launch().idle(Duration.ZERO);
        assertThat(laptop.launch().slots()).containsExactly("0: one", "auto-0: one");
    }

    @Test
    void quittingSendsWhatIsLeft() throws IOException {
        desk.launch().play("one").save(0).quit();
        laptop.launch().load("0");
        assertThat(laptop.moves)
                .extracting(move ->
                        move.direction() + " " + move.what() + " " + move.info().text())
                .containsExactly("RECEIVED AUTOSAVE one", "RECEIVED SAVE one");
    }

    @Test
    void runningGameSendsWithinSecondsAndLooksForNewsNowAndThen() throws IOException {
        laptop.launch().idle(Duration.ZERO);
        desk.launch().idle(Duration.ZERO);
        desk.play("one").save(0).idle(Duration.ofSeconds(1));
        laptop.idle(Duration.ofSeconds(299));
        assertThat(laptop.slots()).isEmpty();
        laptop.idle(Duration.ofSeconds(1));
        assertThat(laptop.slots()).containsExactly("0: one", "auto-0: one");
    }

    @Test
    void newDeviceDoesNotTakeAnUnreachableRemoteForAnEmptyOne() throws IOException {
        desk.launch().play("one").save(0).quit();
        laptop.line.inject(Fault.UNREACHABLE);
        laptop.launch().play("mine").launch();
        assertThatThrownBy(() -> laptop.game.load(Slot.manual(0))).hasMessageContaining("\"cloud\" may");
        laptop.line.inject(Fault.NONE);
        laptop.idle(Duration.ofSeconds(1));
        laptop.load("0");
        laptop.line.inject(Fault.UNREACHABLE);
        assertThat(laptop.launch().game.load(Slot.manual(1))).isInstanceOf(StateLoad.Failed.class);
    }

    public static final class AccountStandIn implements AccountProvider {
        @Override
        public String name() {
            return "account";
        }

        @Override
        public Backend open(Context context) throws IOException {
            throw new StorageException(StorageException.Kind.SIGN_IN_NEEDED, "Sign in.");
        }

        @Override
        public void signIn(Context context, Consumer<URI> browser) {}
    }

    @Test
    void playerWhoHasNotSignedInPlaysAndIsToldWhyOnAsking() throws IOException {
        Store synced = Store.synced("sync", Store.of("disk", "memory"), Store.of("cloud", "account"));
        try (Kagari kagari = Kagari.builder()
                .game("tide")
                .data(Path.of("unused"))
                .wiring(on(synced, 1))
                .use("disk", desk.disk)
                .onWarning(warning -> {})
                .open()) {
            assertThat(kagari.startState().load(Slot.auto(0))).isInstanceOf(StateLoad.Failed.class);
            assertThat(StorageException.kindOf(catchThrowable(kagari::sync)))
                    .contains(StorageException.Kind.SIGN_IN_NEEDED);
        }
    }

    @Test
    void wrongPasswordIsNoEmptySlot() throws IOException {
        Backend refusing = new Link(cloud) {
            @Override
            public <T> T pass(boolean changes, Call<T> call) throws IOException {
                throw new StorageException(StorageException.Kind.SIGN_IN_NEEDED, "The password is wrong.");
            }
        };
        try (Kagari kagari = Kagari.builder()
                .data(Path.of("unused"))
                .wiring(on(SYNCED, 1))
                .use("disk", desk.disk)
                .use("cloud", refusing)
                .onWarning(warning -> {})
                .open()) {
            assertThatThrownBy(() -> kagari.startState().load(Slot.auto(0))).hasMessageContaining("password");
        }
    }

    @Test
    void closingFailsWhileOnlyMemoryHasTheSaves() throws IOException {
        Kagari kagari = Kagari.builder()
                .data(Path.of("unused"))
                .wiring(on(SYNCED, 1))
                .use("cloud", cloud)
                .onWarning(warning -> {})
                .open();
        cloud.inject(Fault.UNREACHABLE);
        kagari.startState().commit(Moment.EMPTY.titled("one"));
        assertThatThrownBy(kagari::close).hasMessageContaining("unreachable");
        cloud.inject(Fault.NONE);
        kagari.close();
        assertThat(laptop.launch().slots()).containsExactly("auto-0: one");
    }

    @Test
    void fullRemoteStillDelivers() throws IOException {
        desk.launch().play("one").save(0).quit();
        cloud.inject(Fault.FULL);
        laptop.launch().play("two").save(1);
        assertThatThrownBy(laptop::sync).hasMessageContaining("full");
        assertThat(laptop.slots()).contains("0: one", "1: two");
    }

    @Test
    void metaMergesAndCountsNothingTwiceThroughLostReplies() throws IOException {
        for (Device device : List.of(desk, laptop)) {
            String name = device == desk ? "good" : "bad";
            device.line.inject(Fault.LOST_REPLIES);
            device.launch()
                    .kagari
                    .start(new Toy("Start; mark " + name + "; count endings; Fin " + name))
                    .next();
            assertThatThrownBy(device::sync).hasMessageContaining("lost");
            device.line.inject(Fault.NONE);
        }
        level(desk, laptop);
        desk.line.inject(Fault.UNREACHABLE);
        assertThat(desk.launch().kagari.meta()).isEqualTo(new Meta(Set.of("good", "bad"), Map.of("endings", 2L)));
        assertThat(((Position.Line) desk.kagari.start(new Toy("Start; Fin bad")).next()).read())
                .isTrue();
    }

    @Test
    void secondSyncMovesNothing() throws IOException {
        desk.launch()
                .play("one", "two")
                .save(0)
                .kagari
                .start(new Toy("count x; A; B"))
                .next();
        level(desk, laptop.launch());
        Map<String, byte[]> before = Stores.files(cloud);
        laptop.moves.clear();
        laptop.launch().sync();
        assertThat(laptop.moves).isEmpty();
        assertThat(Stores.files(cloud)).containsExactlyEntriesOf(before);
    }

    @Test
    void remoteIsAnOrdinaryStoreToAWiringThatUsesItDirectly() throws IOException {
        desk.launch().play("one").save(0).quit();
        try (Kagari direct = Kagari.builder()
                .data(Path.of("unused"))
                .wiring(on(Store.of("cloud", "memory"), 3))
                .use("cloud", cloud)
                .open()) {
            StateGame game = Stores.loaded(direct, Slot.manual(0));
            game.commit(Moment.EMPTY.titled("two"));
            game.save(Slot.manual(0));
        }
        assertThat(desk.launch().sync().slots()).containsExactly("0: two", "auto-0: two", "auto-1: one");
    }

    @Test
    void syncSendsWhatStillWaitsAndStoresWhatItReceives() throws IOException {
        laptop.launch().kagari.start(new Toy("mark good; Fin"));
        laptop.sync();
        desk.launch().game.commit(Moment.EMPTY.titled("waiting"));

        desk.sync().kagari.abandon();

        assertThat(laptop.sync().slots()).containsExactly("auto-0: waiting");
        desk.line.inject(Fault.UNREACHABLE);
        assertThat(desk.launch().kagari.meta().seen()).containsExactly("good");
    }

    @Test
    void metaThatArrivesInTheBackgroundIsStoredAndAnnounced() throws IOException {
        laptop.launch().kagari.start(new Toy("mark good; Fin"));
        laptop.sync();
        desk.launch().idle(Duration.ZERO);
        desk.kagari.abandon();

        assertThat(desk.moves).containsExactly(new Move(Move.Direction.RECEIVED, Move.What.META, null, null));
        desk.line.inject(Fault.UNREACHABLE);
        assertThat(desk.launch().kagari.meta().seen()).containsExactly("good");
    }

    @Test
    void newDeviceThatHasSavedStillWaitsBeforeItCallsASlotEmpty() throws IOException {
        desk.launch().play("one").save(0).quit();
        laptop.launch().play("mine").load("0");
        assertThat(laptop.game.moment().orElseThrow().title()).isEqualTo("one");
    }

    @Test
    void newDeviceLearnsOfAForkAtItsFirstAsking() throws IOException {
        desk.launch().play("cave", "castle");
        level(desk, laptop.launch().play("beach"));
        assertThat(new Device("2026-01-01T00:00:00Z").launch().forks())
                .singleElement()
                .asString()
                .matches("auto-0: castle .*beach");
    }

    @Test
    void eachAutosaveIsSentWithinSeconds() throws IOException {
        desk.launch().idle(Duration.ZERO);
        desk.play("one").idle(Duration.ofSeconds(1));
        desk.play("two").idle(Duration.ofSeconds(1));
        assertThat(laptop.launch().slots()).containsExactly("auto-0: two", "auto-1: one");
    }

    @Test
    void metaThatAServerRewritesInPlaceIsReadAgain() throws IOException {
        desk.launch();
        for (String mark : List.of("good", "bad")) {
            try (Kagari server = Kagari.builder()
                    .data(Path.of("unused"))
                    .use("default", cloud)
                    .open()) {
                server.start(new Toy("mark " + mark + "; Fin"));
            }
            assertThat(desk.sync().kagari.meta().seen()).contains(mark);
        }
    }

    @Test
    void metaThatAnotherDeviceReplacesDuringARoundArrivesInThatRound() throws IOException {
        laptop.launch().kagari.start(new Toy("mark good; Fin"));
        laptop.sync().kagari.start(new Toy("mark bad; Fin"));
        desk.atCloud.once("read .*part-", laptop::sync);
        assertThat(desk.launch().sync().kagari.meta().seen()).containsExactlyInAnyOrder("good", "bad");
    }

    @Test
    void metaThatTheRemoteLostIsSentAgainAndWhatCannotBeReadThereIsLeft() throws IOException {
        desk.launch().kagari.start(new Toy("mark good; Fin"));
        desk.sync();
        cloud.delete(Stores.keys(cloud, "meta").get(0));
        var foreign = new Key("game/player/meta/part-0123456789abcdef.meta");
        cloud.write(foreign, new byte[64]);

        desk.sync();

        assertThat(laptop.launch().sync().kagari.meta().seen()).containsExactly("good");
        assertThat(Stores.keys(cloud, "meta")).contains(foreign);
    }
}
