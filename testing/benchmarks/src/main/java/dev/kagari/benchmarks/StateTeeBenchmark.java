package dev.kagari.benchmarks;

import dev.kagari.api.Kagari;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.testkit.FaultyBackend;
import java.io.IOException;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A commit into three branches, of which the file's hangs while the session's and H2's go on writing. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters first.
public class StateTeeBenchmark extends SampleGame {
    @Param({"memory", "stalledTee"})
    public String destination;

    @Param({"debounced", "immediate"})
    public String timing;

    private final FaultyBackend file = new FaultyBackend();

    @Setup
    public void prepare() throws IOException, InterruptedException {
        if (destination.equals("memory")) {
            open(wiredTo(Pipe.singleSlot(Store.of("memory", "memory"))), SampleState.VARIABLES);
            return;
        }
        Pipe tee = Pipe.tee(
                Pipe.rollingSnapshots(Store.of("session", "session"), 50),
                Pipe.rollingSnapshots(Store.of("database", "h2"), 10),
                Pipe.singleSlot(Store.of("file", "filesystem")));
        file.inject(FaultyBackend.Fault.STALLED_WRITES);
        open(wiredTo(tee).use("file", file), SampleState.VARIABLES);
        file.awaitStall();
    }

    @TearDown
    public void clean() throws IOException {
        file.inject(FaultyBackend.Fault.NONE);
        close();
    }

    @Benchmark
    public void commitInto() {
        step();
    }

    private Kagari.Builder wiredTo(Pipe end) {
        Pipe timed = timing.equals("immediate") ? Pipe.immediate(end) : Pipe.debounced(Duration.ofMillis(200), end);
        return Kagari.builder().wiring(Wiring.from("desktop").autosave(timed));
    }
}
