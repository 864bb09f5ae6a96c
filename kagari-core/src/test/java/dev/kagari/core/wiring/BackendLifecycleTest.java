package dev.kagari.core.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Throwables;
import dev.kagari.api.Kagari;
import dev.kagari.api.Warning;
import dev.kagari.api.WiringException;
import dev.kagari.api.state.Moment;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Setting;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.testkit.FaultyBackend;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class BackendLifecycleTest {
    private static final Store FIRST = Store.of("first", "watched");
    private static final Store SECOND = Store.of("second", "watched").with("password", "swordfish");

    /** What the provider below is asked, and how it behaves. The game provides it, and the provider finds it. */
    static final class Script {
        final List<String> events = new CopyOnWriteArrayList<>();
        volatile boolean secondIsAway;
    }

    public static final class WatchedProvider implements BackendProvider {
        private static final Setting<String> PASSWORD =
                Setting.secret("password", "").orElse("");

        @Override
        public String name() {
            return "watched";
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(PASSWORD);
        }

        @Override
        public Backend open(Context context) throws IOException {
            Script script =
                    context.host(Script.class).orElseThrow(() -> new IllegalArgumentException("Supply a Script."));
            if (script.secondIsAway && context.name().equals("second")) {
                throw new IOException("No login with " + context.get(PASSWORD));
            }
            var map = new FaultyBackend();
            return (Backend) java.lang.reflect.Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Backend.class}, (proxy, method, arguments) -> {
                        if (script.secondIsAway
                                && method.getName().equals("list")
                                && context.name().equals("second")) {
                            throw new IOException("No login with " + context.get(PASSWORD));
                        }
                        if (method.getName().matches("write|close")) {
                            script.events.add(method.getName() + " " + context.name());
                        }
                        return method.invoke(map, arguments);
                    });
        }
    }

    private final Script script = new Script();
    private final List<Warning> warnings = new CopyOnWriteArrayList<>();
    private final Kagari.Builder builder = Kagari.builder()
            .data(Path.of("unused"))
            .onWarning(warnings::add)
            .wiring(Wiring.from("novel")
                    .manualSlots(FIRST, 8)
                    .autosave(Pipe.debounced(Duration.ofHours(1), Pipe.singleSlot(SECOND))));

    private Kagari open() throws IOException {
        return builder.provide(Script.class, script).open();
    }

    @Test
    void closingFlushesThenReleasesBackendsInReverseAndEndsItsThreads() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Kagari kagari = open();
        kagari.startState().commit(Moment.EMPTY);
        kagari.close();
        assertThat(script.events).containsExactly("write second", "close second", "close first");
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!before.contains(thread) && thread.getName().startsWith("kagari")) {
                thread.join(10_000);
                assertThat(thread.isAlive()).isFalse();
            }
        }
    }

    @Test
    void backendOpenedByNameHidesItsSecretsAndIsTheCallersToClose() throws IOException {
        try (Backend backend = Tooling.of(builder.provide(Script.class, script)).openBackend("second")) {
            script.secondIsAway = true;
            assertThatThrownBy(() -> backend.list(new dev.kagari.api.storage.Key("any")))
                    .hasMessageContaining("No login with ***")
                    .hasNoCause();
        }
        assertThat(script.events).containsExactly("close second");
    }

    @Test
    void branchThatCannotOpenIsTriedAgainAndShowsNoSecret() throws IOException {
        script.secondIsAway = true;
        try (Kagari kagari = open()) {
            kagari.startState().commit(Moment.EMPTY);
            assertThatThrownBy(kagari::flush).hasMessageContaining("No login with ***");
            assertThat(Throwables.getStackTraceAsString(catchThrowable(kagari::flush)) + warnings)
                    .doesNotContain("swordfish");
            script.secondIsAway = false;
        }
        assertThat(script.events).contains("write second");
    }

    @Test
    void providerThatRefusesStopsStartUp() throws IOException {
        assertThatThrownBy(builder::open).isInstanceOf(WiringException.class).hasMessageContaining("Supply a Script.");
        builder.provide(Script.class, script).open().close();
    }
}
