package dev.kagari.core.storage;

import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.StorageException;
import java.io.IOException;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs all of Kagari's work on other threads. Whatever a task throws, its future completes. Thread-safe. */
public final class TaskRunner {
    /** Where background work runs, and where work runs that someone waits for. */
    record Threads(Executor background, Executor awaited) {}

    private final Threads threads;
    private final Threads detached;
    private final Scheduler scheduler;
    private final AtomicBoolean stopped;

    TaskRunner(Threads threads, Threads detached, Scheduler scheduler, AtomicBoolean stopped) {
        this.threads = threads;
        this.detached = detached;
        this.scheduler = scheduler;
        this.stopped = stopped;
    }

    /** The same threads, for one player, whose runner stops by itself. */
    public TaskRunner forPlayer() {
        return new TaskRunner(threads, detached, scheduler, new AtomicBoolean());
    }

    /** For work that closing does not wait for. It stops with this runner. */
    public TaskRunner detached() {
        return new TaskRunner(detached, detached, scheduler, stopped);
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    /** Starts work that nobody waits for, on the game's executor if it has given one. */
    public void background(Runnable task) {
        try {
            threads.background.execute(task);
        } catch (RejectedExecutionException e) {
            // A game may shut its executor down before it closes Kagari.
            if (!isStopped()) {
                threads.awaited.execute(task);
            }
        }
    }

    /** Starts work at once, on a thread of Kagari's own. */
    public <T> CompletableFuture<T> submit(StorageWork<T> work) {
        try {
            return CompletableFuture.supplyAsync(
                    () -> {
                        try {
                            return work.run();
                        } catch (IOException e) {
                            throw new CompletionException(e);
                        }
                    },
                    threads.awaited);
        } catch (RejectedExecutionException e) {
            return failed(closedError());
        }
    }

    /** Works on up to {@code width} items at a time, and waits. After a failure it begins no more. */
    public <T> void forEach(Collection<T> items, int width, StorageWork.On<T> work) throws IOException {
        var waiting = new ConcurrentLinkedQueue<>(items);
        StorageWork<Boolean> drain = () -> {
            try {
                for (T item = waiting.poll(); item != null; item = waiting.poll()) {
                    work.run(item);
                }
                return true;
            } finally {
                waiting.clear();
            }
        };
        join(CompletableFuture.allOf(Stream.generate(() -> submit(drain))
                .limit(Math.min(width, items.size()))
                .toArray(CompletableFuture<?>[]::new)));
    }

    /** From now on no call to a backend begins. */
    public void stop() {
        stopped.set(true);
    }

    public boolean isStopped() {
        return stopped.get();
    }

    /** Waits, even if this thread is interrupted, and throws what the work threw. */
    public static <T extends @Nullable Object> T join(CompletableFuture<T> result) throws IOException {
        try {
            return result.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            } else if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault ? fault : e;
        }
    }

    public static IOException closedError() {
        return new StorageException(StorageException.Kind.UNREACHABLE, "Kagari is closed.");
    }

    public static <T> CompletableFuture<T> failed(Throwable failure) {
        var future = new CompletableFuture<T>();
        future.completeExceptionally(failure);
        return future;
    }
}
