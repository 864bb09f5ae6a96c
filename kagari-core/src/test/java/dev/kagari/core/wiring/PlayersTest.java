package dev.kagari.core.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Devices;
import dev.kagari.core.testing.Stores;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PlayersTest extends Stores {
    /** A store that a visit brings along. */
    public static final class PocketProvider implements BackendProvider {
        @Override
        public String name() {
            return "pocket";
        }

        @Override
        public boolean livesForOneVisit() {
            return true;
        }

        @Override
        public Backend open(Context context) {
            return context.host(Backend.class).orElseThrow();
        }
    }

    private static long threads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread ->
                        thread.getName().startsWith("kagari-storage") && thread.getState() == Thread.State.WAITING)
                .count();
    }

    @Test
    void playersAreApartAndOneLeavingClosesNothingShared() throws IOException {
        try (Players players =
                Kagari.builder().data(Path.of("unused")).backend("memory").openForPlayers()) {
            for (String name : List.of("kim", "Kim")) {
                try (Kagari kagari = players.open(name)) {
                    commit(kagari.startState(), name).save(Slot.quick());
                }
            }
            assertThat(slots(players.open("kim"))).containsExactly("quick: kim", "auto-0: kim");
        }
    }

    @Test
    void closingFlushesThoseStillOpenAndCanBeTriedAgain() throws IOException {
        Players players = builder(NOVEL).openForPlayers();
        players.open("kim").startState().commit(Moment.EMPTY.titled("pending"));
        backend.inject(Fault.FULL);
        assertThatThrownBy(players::close).hasMessageContaining("full");
        backend.inject(Fault.NONE);
        players.close();
        assertThat(slots(launch(builder(NOVEL).player("kim")))).containsExactly("auto-0: pending");
        assertThatThrownBy(() -> players.open("late")).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void eachVisitHasItsOwnBackendAndWarnings() throws IOException {
        var own = new ArrayList<Warning>();
        try (Players players =
                builder(Devices.on(Store.of("pocket", "pocket"), 1)).openForPlayers()) {
            commit(
                    players.open(Players.Visit.of(null).provide(Backend.class, a))
                            .startState(),
                    "in a");
            Kagari second = players.open(
                    Players.Visit.of(null).provide(Backend.class, b).onWarning(own::add));
            assertThat(slots(second)).isEmpty();
            b.inject(Fault.FULL);
            commit(second.startState(), "in b");
            b.inject(Fault.NONE);
        }
        assertThat(own).extracting(Warning::kind).containsExactly(Warning.Kind.AUTOSAVE_FAILED);
        assertThat(warnings).isEmpty();
    }

    @Test
    void stalledStoreHoldsFewThreadsAndDelaysNoOtherStore() throws Exception {
        Wiring tee = NOVEL.autosave(Pipe.tee(Pipe.singleSlot(A), Pipe.singleSlot(B)));
        var written = new CountDownLatch(300);
        try (Players players = Kagari.builder()
                .data(Path.of("unused"))
                .backend("memory")
                .wiring(tee)
                .use("a", a)
                .onWrite(write -> written.countDown())
                .openForPlayers()) {
            a.inject(Fault.STALLED_WRITES);
            for (int player = 0; player < 300; player++) {
                players.open("p" + player).startState().commit(Moment.EMPTY);
            }
            written.await();
            assertThat(threads()).isBetween(1L, 40L);
            a.inject(Fault.NONE);
        }
        assertThat(keys(a, "auto")).hasSize(300);
    }
}
