package dev.kagari.core.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.kagari.api.storage.Scheduler;
import dev.kagari.api.storage.StorageException;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/** Work on a store that runs on a thread of its own, so that whoever waits for it can give up if the store stalls. */
public final class StorageCall<T> {
    /** How long a store may keep silent when others can answer for it. */
    public static final Duration BRIEFLY = Duration.ofSeconds(5);
    /** How long it may when nothing can be done without it. */
    public static final Duration PATIENTLY = Duration.ofSeconds(30);

    /** The work. */
    @FunctionalInterface
    public interface Work<T> {
        T run() throws IOException;
    }

    private final BackendHandle depot;
    private final Duration patience;
    private final Scheduler scheduler;
    private final CompletableFuture<T> result = new CompletableFuture<>();

    StorageCall(BackendHandle depot, Duration patience, Work<T> work, Executor threads, Scheduler scheduler) {
        this.depot = depot;
        this.patience = patience;
        this.scheduler = scheduler;
        if (patienceLeft().isPresent()) {
            threads.execute(() -> run(work));
        } else {
            // Another thread would only pile up behind the one that is stuck.
            result.completeExceptionally(stalled());
        }
    }

    /** Waits, even if this thread is interrupted, for as long as the store keeps answering. */
    public T await() throws IOException {
        while (!result.isDone()) {
            var alarm = new CompletableFuture<Duration>();
            Duration left = patienceLeft().orElseThrow(this::stalled);
            scheduler.schedule(left, () -> alarm.complete(left));
            CompletableFuture.anyOf(result.exceptionally(failure -> null), alarm)
                    .join();
        }
        try {
            return result.join();
        } catch (CompletionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Throwables.throwIfInstanceOf(cause, IOException.class);
            Throwables.throwIfUnchecked(cause);
            throw e;
        }
    }

    /** Waits until the scheduler's time at the latest, however well the store answers. */
    public T awaitUntil(long nanoTime) throws IOException {
        var alarm = new CompletableFuture<Long>();
        if (!result.isDone()) {
            scheduler.schedule(Duration.ofNanos(nanoTime - scheduler.nanoTime()), () -> alarm.complete(nanoTime));
            CompletableFuture.anyOf(result.exceptionally(failure -> null), alarm)
                    .join();
        }
        if (!result.isDone()) {
            throw new StorageException(
                    StorageException.Kind.UNREACHABLE,
                    "The backend \"%s\" has taken more than %s seconds.".formatted(depot.name(), patience.toSeconds()));
        }
        return await();
    }

    private void run(Work<T> work) {
        try {
            result.complete(work.run());
        } catch (IOException | RuntimeException | Error e) {
            result.completeExceptionally(e);
        }
    }

    private Optional<Duration> patienceLeft() {
        return Optional.of(patience.minus(depot.watch().longestCall())).filter(left -> left.toNanos() > 0);
    }

    private IOException stalled() {
        return new StorageException(
                StorageException.Kind.UNREACHABLE,
                "The backend \"%s\" has not answered for %s seconds. Check that it can be reached."
                        .formatted(depot.name(), patience.toSeconds()));
    }
}
