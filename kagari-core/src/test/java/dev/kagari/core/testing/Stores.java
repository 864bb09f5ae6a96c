package dev.kagari.core.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Value;
import dev.kagari.api.Warning;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.state.StateLoad;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Write;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.testkit.FaultyBackend;
import dev.kagari.testkit.FaultyBackend.Fault;
import dev.kagari.testkit.ManualClock;
import dev.kagari.testkit.ManualExecutor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** Launches of a game on stores that a test can break, with time and background work in the test's hands. */
public class Stores {
    public static final Store A = Store.of("a", "memory");
    public static final Store B = Store.of("b", "memory").through(List.of());
    public static final Store C = Store.of("c", "session");
    public static final Wiring NOVEL = Wiring.from("novel");

    public final FaultyBackend backend = new FaultyBackend();
    public final FaultyBackend a = new FaultyBackend();
    public final FaultyBackend b = new FaultyBackend();
    public final FaultyBackend c = new FaultyBackend();
    public final ManualClock clock = new ManualClock();
    public final ManualExecutor background = new ManualExecutor();
    public final List<Warning> warnings = new CopyOnWriteArrayList<>();
    public final BlockingQueue<Write> writes = new LinkedBlockingQueue<>();
    private final List<Kagari> launches = new ArrayList<>();

    public Kagari.Builder builder(Wiring wiring) {
        Kagari.Builder builder = Kagari.builder()
                .data(Path.of("unused"))
                .wiring(wiring)
                .clock(clock)
                .scheduler(clock)
                .executor(background)
                .onWarning(warnings::add)
                .onWrite(writes::add);
        String tree = String.join("\n", Tooling.of(builder).check().tree());
        Map.of("default", backend, "a", a, "b", b, "c", c).forEach((name, store) -> {
            if (tree.contains("─ " + name + ": ")) {
                builder.use(name, store);
            }
        });
        return builder;
    }

    public Kagari launch(Wiring wiring) {
        return launch(builder(wiring));
    }

    public Kagari launch(Kagari.Builder builder) {
        try {
            launches.add(builder.open());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        background.runAll();
        return launches.get(launches.size() - 1);
    }

    @AfterEach
    public void closeAll() throws IOException {
        Stream.of(backend, a, b, c).forEach(store -> store.inject(Fault.NONE));
        for (Kagari kagari : launches) {
            kagari.close();
        }
    }

    /** Commits moments with these titles, each of which is also the variable "at". */
    public StateGame commit(StateGame game, String... titles) {
        for (String title : titles) {
            game.commit(game.moment().orElse(Moment.EMPTY).titled(title).with("at", Value.of(title)));
            background.runAll();
        }
        return game;
    }

    /** Each slot in use as "name: last line". */
    public static List<String> slots(Kagari kagari) throws IOException {
        return kagari.slots().stream()
                .map(entry -> entry.slot() + ": "
                        + (entry instanceof SlotEntry.Saved saved
                                ? saved.info().text()
                                : ((SlotEntry.Unreadable) entry).problem().reason()))
                .toList();
    }

    public static StateGame loaded(Kagari kagari, Slot slot) throws IOException {
        StateGame game = kagari.startState();
        assertThat(game.load(slot)).isInstanceOf(StateLoad.Loaded.class);
        return game;
    }

    public static List<Key> keys(FaultyBackend store, String containing) {
        try {
            return store.sound().list(new Key("game")).stream()
                    .filter(key -> key.path().contains(containing))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Map<String, byte[]> files(FaultyBackend store) throws IOException {
        var files = new TreeMap<String, byte[]>();
        for (Key key : keys(store, "")) {
            files.put(key.path(), store.sound().read(key).orElseThrow().bytes());
        }
        return files;
    }
}
