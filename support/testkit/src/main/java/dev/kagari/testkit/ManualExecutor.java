package dev.kagari.testkit;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/** Background work that happens only when a test says so. A flush does not depend on it. Thread-safe. */
public final class ManualExecutor implements Executor {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();

    public ManualExecutor() {}

    @Override
    public void execute(Runnable task) {
        tasks.add(task);
    }

    /** Runs the oldest task, if there is one. */
    public boolean runOne() {
        Runnable task = tasks.poll();
        if (task != null) {
            task.run();
        }
        return task != null;
    }

    /** Runs what is waiting, and whatever that adds. */
    public void runAll() {
        boolean ran = true;
        while (ran) {
            ran = runOne();
        }
    }
}
