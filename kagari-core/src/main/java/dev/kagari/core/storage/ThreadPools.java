package dev.kagari.core.storage;

import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.storage.Scheduler;
import java.io.Closeable;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Kagari's own threads, which all the players of a wiring share. None keeps the program alive. */
public final class ThreadPools implements Scheduler, Closeable {
    private static final Duration LAST_WAIT = Duration.ofSeconds(5);

    private final ExecutorService awaited = Executors.newCachedThreadPool(named("kagari-storage"));

    /** For work that may hang on a remote store, and that closing therefore leaves behind. */
    private final ExecutorService detached = Executors.newCachedThreadPool(named("kagari-sync"));

    private final ScheduledExecutorService timer =
            new ScheduledThreadPoolExecutor(1, named("kagari-timer"), new ThreadPoolExecutor.DiscardPolicy());

    /** A runner that uses the game's executor for background writes, and its scheduler, where it has given them. */
    public TaskRunner newRunner(@Nullable Executor executor, @Nullable Scheduler scheduler) {
        return new TaskRunner(
                new TaskRunner.Threads(requireNonNullElse(executor, new BatchingExecutor(awaited, this)), awaited),
                new TaskRunner.Threads(requireNonNullElse(executor, detached), detached),
                requireNonNullElse(scheduler, this),
                new AtomicBoolean());
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // An alarm that comes too late does nothing.
    public void schedule(Duration delay, Runnable task) {
        timer.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() {
        timer.shutdownNow();
        // Not interrupted: that would close a file under a backend that another Kagari may share.
        awaited.shutdown();
        detached.shutdown();
        boolean interrupted = Thread.interrupted();
        try {
            if (!awaited.awaitTermination(LAST_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                Log.debug(() -> "A read still hangs, and its backend is closed under it");
            }
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static ThreadFactory named(String name) {
        return work -> {
            var thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
