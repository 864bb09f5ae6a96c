package dev.kagari.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.contract.BackendCheck;
import dev.kagari.contract.Clause;
import dev.kagari.contract.Verdict;
import dev.kagari.testkit.FaultyBackend.Fault;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.reflect.Proxy;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The contract's checks beside a player's saves. */
class BackendCheckTest {
    private static final Key SAVE = new Key("game/player/slots/0.save");

    private final FaultyBackend store = new FaultyBackend();

    @Test
    void saveThatAFaultyListingNamesIsNotSweptAway() throws IOException {
        store.write(SAVE, new byte[1]);
        var listsTooMuch = (Backend) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Backend.class},
                (proxy, method, arguments) ->
                        method.getName().equals("list") ? List.of(SAVE) : method.invoke(store, arguments));
        try (var trial = new BackendCheck(() -> listsTooMuch)) {
            assertThat(trial.check(Clause.LISTING)).isInstanceOf(Verdict.Broken.class);
        }
        assertThat(store.read(SAVE)).isPresent();
    }

    @Test
    void writeWhoseReplyWasLostIsSweptToo() throws IOException {
        var trial = new BackendCheck(() -> store);
        store.inject(Fault.LOST_REPLIES);
        assertThatThrownBy(() -> trial.check(Clause.RACING_WRITES)).hasMessage("The reply was lost.");
        assertThat(store.list(trial.prefix())).hasSize(1);
        store.inject(Fault.NONE);
        trial.close();
        assertThat(store.list(trial.prefix())).isEmpty();
    }

    @Test
    void stoppedTrialEndsItsCheckAndStillSweeps() throws IOException {
        var trial = new BackendCheck(() -> store);
        store.inject(() -> {
            trial.stop();
            return Fault.NONE;
        });
        assertThatThrownBy(() -> trial.check(Clause.LISTING)).isInstanceOf(InterruptedIOException.class);
        assertThat(store.list(trial.prefix())).hasSize(1);
        trial.close();
        assertThat(store.list(trial.prefix())).isEmpty();
    }
}
