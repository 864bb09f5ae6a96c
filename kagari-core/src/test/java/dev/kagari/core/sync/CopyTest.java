package dev.kagari.core.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Meta;
import dev.kagari.api.Slot;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.sync.CopyJob;
import dev.kagari.api.sync.CopyReport;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Devices;
import dev.kagari.core.testing.Link;
import dev.kagari.core.testing.Stores;
import dev.kagari.core.testing.Toy;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest extends Stores {
    private static final Store SIGNED =
            B.through(List.of(Part.of("gzip"), Part.<Codec>of("hmac").with("key", "a key that is long enough")));
    private static final Wiring BOTH = NOVEL.manualSlots(A, 8).autosave(Pipe.singleSlot(SIGNED));

    private Kagari on(Store store, String player) {
        return launch(builder(Devices.on(store, 3)).player(player));
    }

    private CopyReport copy() throws IOException {
        return builder(BOTH).copy(new CopyJob("a", "b"), progress -> {});
    }

    private void fill() throws IOException {
        for (String player : List.of("zoë", "kim")) {
            try (Kagari kagari = on(A, player)) {
                kagari.start(new Toy("mark " + player + "; count visits; Hello"));
                commit(kagari.startState(), player + " 1", player + " 2").save(Slot.manual(3));
            }
        }
    }

    @Test
    void everyPlayerArrivesThroughTheTargetsCodecsAndTheSourceIsUntouched() throws IOException {
        fill();
        Map<String, byte[]> before = files(a);
        var progress = new ArrayList<Integer>();
        CopyReport report = builder(BOTH).copy(new CopyJob("a", "b"), step -> progress.add(step.done()));
        assertThat(report).isEqualTo(new CopyReport(8, 8, 0, 0, List.of()));
        assertThat(progress).isSorted().endsWith(8).hasSizeGreaterThan(4);
        assertThat(files(a)).containsExactlyEntriesOf(before);
        assertThat(slots(on(SIGNED, "zoë"))).containsExactly("3: zoë 2", "auto-0: zoë 2", "auto-1: zoë 1");
        assertThat(on(SIGNED, "kim").meta()).isEqualTo(new Meta(Set.of("kim"), Map.of("visits", 1L)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 9, 14, 20})
    void copyThatWasCutShortGoesOn(int calls) throws IOException {
        fill();
        var left = new AtomicInteger(calls);
        b.inject(() ->
                left.decrementAndGet() > 0 ? Fault.NONE : left.get() == 0 ? Fault.LOST_REPLIES : Fault.UNREACHABLE);
        assertThatThrownBy(this::copy).hasMessageContaining("Run it again");
        b.inject(Fault.NONE);
        assertThat(copy().done()).isEqualTo(8);
        assertThat(copy()).isEqualTo(new CopyReport(8, 0, 8, 0, List.of()));
        assertThat(slots(on(SIGNED, "kim"))).isEqualTo(slots(on(A, "kim")));
        assertThat(on(SIGNED, "kim").meta()).isEqualTo(on(A, "kim").meta());
    }

    @Test
    void differentSaveInTheTargetIsKept() throws IOException {
        fill();
        commit(on(SIGNED, "kim").startState(), "there").save(Slot.manual(3));
        assertThat(copy().setAside()).isEqualTo(1);
        assertThat(copy().copied()).isZero();
        assertThat(on(SIGNED, "kim").forks())
                .extracting(fork -> fork.inSlot().info().text() + " | "
                        + fork.setAside().info().text())
                .as("in the slot, and in the autosaves")
                .containsExactly("kim 2 | there", "kim 2 | there");
    }

    @Test
    void otherProgramsFilesAreLeftBehind() throws IOException {
        fill();
        a.write(new Key("game/player-kim/slots/notes.txt"), new byte[] {1});
        a.write(new Key("game/player-kim/auto/index.db"), new byte[] {2});

        assertThat(copy()).isEqualTo(new CopyReport(8, 8, 0, 0, List.of()));
        assertThat(files(b).keySet()).noneMatch(path -> path.endsWith(".txt") || path.endsWith(".db"));
    }

    @Test
    void damagedSaveIsCopiedAndNamed() throws IOException {
        fill();
        a.damage(new Key("game/player-kim/slots/3.save"));
        assertThat(copy().unreadable()).containsExactly("game/player-kim/slots/3.save");
        assertThat(slots(on(SIGNED, "kim"))).startsWith("3: DAMAGED");
    }

    @ParameterizedTest
    @ValueSource(strings = {"slots", "auto", "meta"})
    void targetThatAltersWhatItIsGivenIsCaught(String folder) throws IOException {
        fill();
        Backend forgetful = new Link(b) {
            @Override
            public Optional<Stored> read(Key key) throws IOException {
                return b.read(key)
                        .map(stored -> key.path().contains(folder)
                                ? new Stored(Arrays.copyOf(stored.bytes(), 40), stored.revision())
                                : stored);
            }
        };
        assertThatThrownBy(() -> builder(BOTH).use("b", forgetful).copy(new CopyJob("a", "b"), progress -> {}))
                .hasMessageContaining("does not give back");
    }

    @Test
    void onePlayersUnnamedSavesCanBeGivenAGamesName() throws IOException {
        fill();
        builder(BOTH).game("tide").player("kim").copy(new CopyJob("a", "a", true), progress -> {});
        assertThat(slots(launch(builder(Devices.on(A, 3)).game("tide").player("kim"))))
                .startsWith("3: kim 2");
        assertThat(slots(launch(builder(Devices.on(A, 3)).game("tide").player("zoë"))))
                .isEmpty();
    }

    @Test
    void damagedAutosaveInTheTargetIsReplacedButASoundOneNeverIs() throws IOException {
        fill();
        copy();
        b.damage(keys(b, "player-kim/auto").get(1));
        a.damage(keys(a, "player-kim/auto").get(0));

        assertThat(copy().copied()).isEqualTo(1);
        assertThat(slots(on(SIGNED, "kim"))).containsExactly("3: kim 2", "auto-0: kim 2", "auto-1: kim 1");
    }

    @Test
    void autosaveThatTheTargetHoldsUnderAnotherKeyIsNotTakenForDamage() throws IOException {
        fill();
        copy();
        Map<String, byte[]> signed = files(b);
        for (Key key : keys(a, "slots")) {
            a.delete(key);
        }
        builder(NOVEL.manualSlots(A, 8).autosave(Pipe.singleSlot(B)))
                .player("kim")
                .copy(new CopyJob("a", "b"), step -> {});
        for (Key key : keys(b, ".auto.")) {
            assertThat(files(b).get(key.path())).isEqualTo(signed.get(key.path()));
        }
    }

    @Test
    void damagedMetaIsCopiedOnceAndNamed() throws IOException {
        fill();
        a.damage(new Key("game/player-kim/meta/player.meta"));

        assertThat(copy()).isEqualTo(new CopyReport(8, 8, 0, 0, List.of("game/player-kim/meta/player.meta")));
        assertThat(copy().copied()).isZero();
        assertThat(keys(b, "player-kim/meta/kept-")).hasSize(1);
    }

    @Test
    void saveThatASyncedDeviceReplacedKnowinglyReplacesItsCopyAndTheDevicesOwnNotesStayBehind() throws IOException {
        Store synced = Store.synced("sync", A, Store.of("c", "memory"));
        for (String title : List.of("old", "unrelated")) {
            try (Kagari kagari = on(synced, "kim")) {
                commit(kagari.startState(), title).save(Slot.manual(3));
            }
            assertThat(copy().setAside()).isZero();
        }
        assertThat(slots(on(SIGNED, "kim"))).startsWith("3: unrelated");
        assertThat(keys(a, "/synced/")).isNotEmpty();
        assertThat(keys(b, "/synced/")).isEmpty();
    }

    @Test
    void saveThatLosesToTheTargetsCountsAsCopiedOnce() throws IOException {
        fill();
        commit(on(SIGNED, "kim").startState(), "far", "further", "furthest").save(Slot.manual(3));

        assertThat(copy()).isEqualTo(new CopyReport(8, 8, 0, 1, List.of()));
        assertThat(copy()).isEqualTo(new CopyReport(8, 0, 8, 0, List.of()));
    }

    @Test
    void halfOfASyncedStoreIsCopiedThroughTheCodecsOfTheWhole() throws IOException {
        Store whole = Store.synced("sync", A, Store.of("c", "memory")).through(SIGNED.codecs());
        try (Kagari kagari = on(whole, "kim")) {
            commit(kagari.startState(), "signed").save(Slot.manual(3));
        }
        CopyReport report = builder(Devices.on(whole, 3).meta(B)).copy(new CopyJob("c", "b"), step -> {});

        assertThat(report.unreadable()).isEmpty();
        assertThat(slots(on(B, "kim"))).containsExactly("3: signed", "auto-0: signed");
    }
}
