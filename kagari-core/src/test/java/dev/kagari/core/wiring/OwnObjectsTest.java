package dev.kagari.core.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.History;
import dev.kagari.api.state.Moment;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Stores;
import dev.kagari.testkit.FaultyBackend;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Parts that a deployer passes as objects, with no provider. */
class OwnObjectsTest extends Stores {
    private final AtomicInteger decodes = new AtomicInteger();
    private final Codec inverting = new Codec() {
        @Override
        public byte[] encode(byte[] plain) {
            byte[] coded = plain.clone();
            IntStream.range(0, coded.length).forEach(i -> coded[i] = (byte) ~coded[i]);
            return coded;
        }

        @Override
        public byte[] decode(byte[] coded) {
            decodes.incrementAndGet();
            return encode(coded);
        }
    };
    private final FaultyBackend own = new FaultyBackend();
    private final Store store = Store.of("own", own).through(List.of(Part.of("inverted", inverting)));

    @Test
    void everyKindOfPartTakesEffectAndIsDrawn() throws IOException {
        var links = new AtomicInteger();
        Wiring wiring = NOVEL.manualSlots(store, 1)
                .autosave(Pipe.timed(
                        (latest, waited) -> Duration.ofSeconds(7),
                        Pipe.transformed(
                                save -> save.withHistory(
                                        history -> History.of(history.current().without("at"))),
                                Pipe.singleSlot(store))))
                .history(Wiring.Undo.windowed(
                        (from, to) -> {
                            links.incrementAndGet();
                            return from.changesTo(to);
                        },
                        5));

        commit(launch(wiring).startState(), "1", "2");
        assertThat(keys(own, "auto")).isEmpty();
        clock.advance(Duration.ofSeconds(7));
        background.runAll();

        assertThat(links).hasValue(1);
        assertThat(loaded(launch(wiring), Slot.auto(0)).moment().orElseThrow()).isEqualTo(Moment.EMPTY.titled("2"));
        assertThat(slots(launch(NOVEL.manualSlots(Store.of("own", own), 1)))).containsExactly("earlier-0: WRONG_KEY");
        assertThat(String.join("\n", Tooling.of(builder(wiring)).check().tree()))
                .contains(
                        "timing [object]",
                        "transform [object]",
                        "history [object]",
                        "own: inverted [object] → backend [object]");
    }

    @Test
    void loadDecodesItsSaveOnce() throws IOException {
        Wiring wiring = NOVEL.manualSlots(store, 1).autosave(Pipe.singleSlot(store));
        commit(launch(wiring).startState(), "1").save(Slot.quick());
        Kagari kagari = launch(wiring);

        for (Slot slot : List.of(Slot.quick(), Slot.auto(0))) {
            decodes.set(0);
            loaded(kagari, slot);
            assertThat(decodes).as(slot.toString()).hasValue(1);
        }
    }
}
