package dev.kagari.core.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Write;
import dev.kagari.core.testing.Stores;
import dev.kagari.core.testing.Tripwire;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The threads and listeners that a game lends to Kagari. */
@Timeout(60)
class BackgroundTest extends Stores {
    @Test
    void autosaveIsWrittenAfterTheGameHasShutItsExecutorDown() throws Exception {
        Kagari kagari = launch(builder(NOVEL).executor(task -> {
            throw new RejectedExecutionException();
        }));
        commit(kagari.startState(), "1");
        assertThat(writes.take().failure()).isNull();
        assertThat(keys(backend, "auto")).hasSize(1);
    }

    @Test
    void listenerThatThrowsStopsNoSave() throws IOException {
        var failure = new IllegalStateException("This listener fails on purpose.");
        failure.setStackTrace(new StackTraceElement[0]);
        Kagari kagari = launch(builder(NOVEL).onWrite(write -> {
            throw failure;
        }));
        commit(kagari.startState(), "1").save(Slot.quick());
        assertThat(slots(launch(NOVEL))).containsExactly("quick: 1", "auto-0: 1");
    }

    @Test
    void listenerHearsHowLongEachWriteTook() throws IOException {
        var store = new Tripwire(backend);
        store.always("write", () -> clock.advance(Duration.ofMillis(7)));
        StateGame game = commit(launch(builder(NOVEL).use("default", store)).startState(), "1", "2");
        backend.inject(Fault.FULL);
        commit(game, "3");
        assertThat(writes).hasSize(3).extracting(Write::duration).containsOnly(Duration.ofMillis(7));
    }

    @Test
    void nothingIsWrittenOnceKagariIsAbandoned() throws IOException {
        Kagari kagari = launch(NOVEL);
        kagari.startState().commit(Moment.EMPTY);
        kagari.abandon();
        background.runAll();
        assertThat(keys(backend, "")).isEmpty();
    }

    @Test
    void storeThatAnsweredLongAgoIsNotTakenForAStalledOne() throws IOException {
        Kagari kagari = launch(NOVEL);
        commit(kagari.startState(), "1");
        assertThat(slots(kagari)).containsExactly("auto-0: 1");
        clock.advance(Duration.ofHours(1));
        assertThat(slots(kagari)).containsExactly("auto-0: 1");
    }

    @Test
    void onlyStoreIsWaitedForLongerThanOneOfSeveral() throws IOException {
        var store = new Tripwire(backend);
        Kagari kagari = launch(builder(NOVEL).use("default", store));
        commit(kagari.startState(), "1");
        var meanwhile = new ArrayList<String>();
        store.once("list .*auto", () -> {
            clock.advance(Duration.ofSeconds(29));
            meanwhile.addAll(slots(kagari));
        });
        assertThat(slots(kagari)).containsExactly("auto-0: 1").isEqualTo(meanwhile);
    }

    @Test
    void autosaveThatOverflowsTheStackIsReportedAndTriedAgain() throws IOException {
        var store = new Tripwire(backend);
        store.once("write", () -> {
            throw new StackOverflowError();
        });
        commit(launch(builder(NOVEL).use("default", store)).startState(), "1");
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.AUTOSAVE_FAILED);

        clock.advance(Duration.ofSeconds(1));
        background.runAll();
        assertThat(keys(backend, "auto")).hasSize(1);
    }
}
