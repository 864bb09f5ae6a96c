package dev.kagari.core.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.core.testing.Stores;
import dev.kagari.core.testing.Tripwire;
import java.io.IOException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever a provider or a listener throws, the launch goes on saving. */
@Timeout(30)
class ForeignFailureTest extends Stores {
    static Stream<Throwable> failures() {
        return Stream.of(
                        new AssertionError("On purpose."),
                        new TimeoutException("On purpose."),
                        new Throwable("On purpose."))
                .map(failure -> {
                    failure.setStackTrace(new StackTraceElement[0]);
                    return failure;
                });
    }

    /** As Kotlin does. */
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void throwUndeclared(Throwable failure) throws T {
        throw (T) failure;
    }

    @ParameterizedTest
    @MethodSource("failures")
    void autosaveThatTheBackendFailsIsReportedAndLaterOnesAreWritten(Throwable failure) throws IOException {
        var store = new Tripwire(backend);
        store.once("write .*auto", () -> throwUndeclared(failure));

        commit(launch(builder(NOVEL).use("default", store)).startState(), "1", "2");

        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.AUTOSAVE_FAILED);
        assertThat(slots(launch(NOVEL))).containsExactly("auto-0: 2", "auto-1: 1");
    }

    @ParameterizedTest
    @MethodSource("failures")
    void everyCallReturnsWithAnIOException(Throwable failure) throws IOException {
        var store = new Tripwire(backend);
        Kagari kagari = launch(builder(NOVEL).use("default", store));
        StateGame game = kagari.startState();
        game.commit(Moment.EMPTY.titled("1"));
        store.always("", () -> throwUndeclared(failure));

        assertThatThrownBy(() -> game.save(Slot.quick())).isInstanceOf(IOException.class);
        assertThatThrownBy(kagari::slots).isInstanceOf(IOException.class);
        assertThatThrownBy(kagari::close).isInstanceOf(IOException.class).hasMessageContaining("On purpose.");

        store.clear();
        kagari.close();
        assertThat(slots(launch(NOVEL))).containsExactly("auto-0: 1");
    }

    @ParameterizedTest
    @MethodSource("failures")
    void listenerAndCameraCostNoSave(Throwable failure) throws IOException {
        Kagari kagari = launch(builder(NOVEL)
                .onWrite(write -> throwUndeclared(failure))
                .onWarning(warning -> throwUndeclared(failure)));
        StateGame game = kagari.startState();
        game.takeThumbnails(() -> {
            throwUndeclared(failure);
            return null;
        });

        commit(game, "1", "2").save(Slot.quick());

        assertThat(slots(launch(NOVEL))).containsExactly("quick: 2", "auto-0: 2", "auto-1: 1");
    }
}
