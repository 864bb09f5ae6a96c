package dev.kagari.engines.ink;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one interpreter at a time into a story. Runs share the story's objects, which blade-ink changes as it goes, and
 * the instructions that we put among them need to know who is running.
 */
final class StoryLock {
    private final Semaphore gate = new Semaphore(1);
    private @Nullable Interpreter holder;
    private @Nullable Thread thread;

    void enter(Interpreter interpreter) {
        gate.acquireUninterruptibly();
        holder = interpreter;
        thread = Thread.currentThread();
    }

    void leave() {
        holder = null;
        thread = null;
        gate.release();
    }

    /** Reads the story's objects while no interpreter runs it. */
    <T> T whileIdle(Supplier<T> reading) {
        gate.acquireUninterruptibly();
        try {
            return reading.get();
        } finally {
            gate.release();
        }
    }

    Interpreter holder() {
        return requireNonNull(holder);
    }

    /** For instructions that are also read from outside, while another thread may be running the story. */
    @Nullable
    Interpreter holderOnThisThread() {
        return Thread.currentThread().equals(thread) ? holder : null;
    }
}
