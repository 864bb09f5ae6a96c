package dev.kagari.benchmarks;

import dev.kagari.api.state.Variables;
import java.io.IOException;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A whole save and a whole load, all to memory: a disk would add the same wait to each. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class StateSaveBenchmark {
    @Param({"kagari", "kryo", "jackson", "libgdx"})
    public String library;

    private Serializer saver;

    @Setup
    public void prepare() throws IOException {
        saver = Serializer.named(library);
        saver.stepAndSave();
        Map<?, ?> loaded = saver.load();
        Map<?, ?> values = loaded instanceof Variables
                ? loaded
                : SampleState.toValue(loaded).asFields().values();
        if (!values.equals(new SampleState.Moments(SampleState.VARIABLES).step().variables())) {
            throw new IllegalStateException(library + " did not load what the others save.");
        }
    }

    @TearDown
    public void clean() throws IOException {
        saver.close();
    }

    @Benchmark
    public int saveState() throws IOException {
        return saver.stepAndSave();
    }

    @Benchmark
    public Map<?, ?> loadState() throws IOException {
        return saver.load();
    }
}
