package dev.kagari.benchmarks;

import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A save to memory of which no value was in the one before, so that all of it must be encoded. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class StateAllNewBenchmark {
    private Serializer.WithKagari saver;

    @State(Scope.Benchmark)
    public static class Committed {
        @Setup(Level.Invocation)
        public void commit(StateAllNewBenchmark benchmark) {
            benchmark.saver.commitAllNew();
        }
    }

    @Setup
    public void prepare()
            throws IOException { // The collector would otherwise copy 400,000 undo steps in the middle of the saves.
        saver = new Serializer.WithKagari(1);
    }

    @TearDown
    public void clean() throws IOException {
        saver.close();
    }

    @Benchmark
    public int saveAllNew(Committed committed) throws IOException {
        return saver.save();
    }

    /** The commit also works out the undo step for each variable. */
    @Benchmark
    public int commitAndSaveAllNew() throws IOException {
        saver.commitAllNew();
        return saver.save();
    }
}
