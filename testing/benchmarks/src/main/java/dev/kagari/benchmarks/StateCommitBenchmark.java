package dev.kagari.benchmarks;

import dev.kagari.api.Kagari;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What a step costs the game's thread, while autosaves go to real files. */
public class StateCommitBenchmark {
    /** The presets' window. */
    private static final int UNDOABLE = 200;

    @State(Scope.Benchmark)
    public static class Desktop extends SampleGame {
        @Param({"2000", "20000"})
        public int variables;

        @Setup
        public void prepare() throws IOException {
            open(Kagari.builder().preset("desktop"), variables);
        }

        @TearDown
        public void clean() throws IOException {
            close();
        }
    }

    @State(Scope.Benchmark)
    public static class FullHistory {
        @Setup(Level.Invocation)
        public void fill(Desktop game) {
            for (int i = 0; i < UNDOABLE; i++) {
                game.step();
            }
        }
    }

    @State(Scope.Benchmark)
    public static class Novel extends SampleGame {
        @Setup
        public void prepare() throws IOException {
            open(Kagari.builder(), SampleState.VARIABLES);
        }

        @TearDown
        public void clean() throws IOException {
            close();
        }
    }

    @State(Scope.Benchmark)
    public static class Baseline {
        final Serializer kryo = new Serializer.WithKryo();
    }

    /** In play, a commit finds the writer asleep. In a tight loop it never does. */
    @State(Scope.Benchmark)
    public static class AfterAWrite {
        /** After the longer one, Kagari's timer has gone to sleep as well. */
        @Param({"0", "150"})
        public int pauseMillis;

        /** The few hundred calls that fit between writes would leave both sides uncompiled. */
        @Setup
        public void warm(Novel game, Baseline baseline) throws IOException {
            for (int i = 0; i < 200_000; i++) {
                game.step();
                if (i % 100 == 0) {
                    baseline.kryo.stepAndSave();
                }
            }
        }

        /** Both sides start from the same caches. */
        @Setup(Level.Invocation)
        public void write(Novel game) throws IOException, InterruptedException {
            game.step();
            game.flush();
            TimeUnit.MILLISECONDS.sleep(pauseMillis);
        }
    }

    @Benchmark
    public int kryoSerialises(Baseline baseline) throws IOException {
        return baseline.kryo.stepAndSave();
    }

    @Benchmark
    public void commitOnDesktop(Desktop game) {
        game.step();
    }

    @Benchmark
    public void commitOnNovel(Novel game) {
        game.step();
    }

    @Benchmark
    public int kryoAfterAWrite(Baseline baseline, AfterAWrite idle) throws IOException {
        return baseline.kryo.stepAndSave();
    }

    @Benchmark
    public void commitAfterAWrite(Novel game, AfterAWrite idle) {
        game.step();
    }

    @Benchmark
    @OperationsPerInvocation(UNDOABLE)
    public void undoOnDesktop(Desktop game, FullHistory filled) {
        for (int i = 0; i < UNDOABLE; i++) {
            game.undo();
        }
    }
}
