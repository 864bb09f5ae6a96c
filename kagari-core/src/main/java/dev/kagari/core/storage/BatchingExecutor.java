package dev.kagari.core.storage;

import dev.kagari.api.storage.Scheduler;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Starts background work cheaply. Waking a thread costs the caller a hundred times what a commit does, so while a game is being played its tasks are left for a timer to collect.
 */
public final class BatchingExecutor implements Executor {
    private static final Duration INTERVAL = Duration.ofMillis(10);
    /** The timer comes less often once the game has been still for so many visits, and stops after about a minute. */
    private static final int QUICK_VISITS = 10;

    private static final Duration SLOW_INTERVAL = Duration.ofMillis(50);
    private static final int IDLE_VISITS = 1200;

    private final Executor threads;
    private final Scheduler timer;
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean isVisited = new AtomicBoolean();

    public BatchingExecutor(Executor threads, Scheduler timer) {
        this.threads = threads;
        this.timer = timer;
    }

    @Override
    public void execute(Runnable task) {
        waiting.add(task);
        beginVisits();
    }

    private void beginVisits() {
        if (!isVisited.get() && isVisited.compareAndSet(false, true)) {
            timer.schedule(Duration.ZERO, () -> visit(IDLE_VISITS));
        }
    }

    private void visit(int left) {
        int next = waiting.isEmpty() ? left - 1 : IDLE_VISITS;
        // First, so that the visits go on even if no thread can be started.
        if (next > 0) {
            timer.schedule(IDLE_VISITS - next < QUICK_VISITS ? INTERVAL : SLOW_INTERVAL, () -> visit(next));
        } else {
            isVisited.set(false);
        }
        for (Runnable task = waiting.peek(); task != null; task = waiting.peek()) {
            threads.execute(task);
            waiting.remove();
        }
    }
}
