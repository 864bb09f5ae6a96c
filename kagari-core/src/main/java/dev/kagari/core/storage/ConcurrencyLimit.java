package dev.kagari.core.storage;

import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Bounds the background work on one store, so that one which stalls does not take a thread for each player. */
public final class ConcurrencyLimit {
    private static final int WIDTH = 32;

    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int running;

    /** Runs the task on this thread if there is room, and otherwise leaves it to a thread that is already here. */
    void run(Runnable task) {
        synchronized (this) {
            if (running == WIDTH) {
                waiting.add(task);
                return;
            }
            running++;
        }
        for (Runnable next = task; next != null; next = takeOrLeave()) {
            try {
                next.run();
            } catch (Throwable e) {
                Log.warn("Background work failed", e);
            }
        }
    }

    private synchronized @Nullable Runnable takeOrLeave() {
        running -= waiting.isEmpty() ? 1 : 0;
        return waiting.poll();
    }
}
