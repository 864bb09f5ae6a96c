package dev.kagari.core.wiring;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.core.storage.BatchingExecutor;
import dev.kagari.core.storage.TaskRunner;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** What Kagari itself opens, and so must close: its threads first, then its backends in the reverse of their opening. */
final class Resources implements Closeable {
    private static final Duration LAST_WAIT = Duration.ofSeconds(5);

    private final ExecutorService threads = Executors.newCachedThreadPool(named("kagari-storage"));
    private final ExecutorService strays = Executors.newCachedThreadPool(named("kagari-sync"));
    private final ScheduledExecutorService timer =
            new ScheduledThreadPoolExecutor(1, named("kagari-timer"), new ThreadPoolExecutor.DiscardPolicy());
    private final OpenBackends backends = new OpenBackends();

    Executor threads() {
        return threads;
    }

    Executor writers() {
        return new BatchingExecutor(threads, scheduler());
    }

    Executor strays() {
        return strays;
    }

    Scheduler scheduler() {
        return new Scheduler() {
            @Override
            public long nanoTime() {
                return System.nanoTime();
            }

            @Override
            @SuppressWarnings("FutureReturnValueIgnored") // An alarm that comes too late does nothing.
            public void schedule(Duration delay, Runnable task) {
                timer.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
            }
        };
    }

    OpenBackends backends() {
        return backends;
    }

    @Override
    public void close() throws IOException {
        timer.shutdownNow();
        // Not interrupted: that would close a file under a backend that another Kagari may share.
        threads.shutdown();
        strays.shutdown();
        if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, LAST_WAIT)) {
            TaskRunner.LOG.log(System.Logger.Level.DEBUG, "A read still hangs, and its backend is closed under it");
        }
        backends.close();
    }

    private static ThreadFactory named(String name) {
        return work -> {
            var thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
