package dev.kagari.core.storage;

import dev.kagari.api.storage.StorageException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Work on a store that runs on a thread of its own, so that whoever waits for it can give up if the store stalls. */
public final class StorageCall<T> {
    /** How long a store may keep silent when others can answer for it. */
    public static final Duration SHORT_TIMEOUT = Duration.ofSeconds(5);

    /** How long it may when nothing can be done without it. */
    public static final Duration LONG_TIMEOUT = Duration.ofSeconds(30);

    private final BackendHandle backend;
    private final Duration timeout;
    private final CompletableFuture<T> result;

    StorageCall(BackendHandle backend, Duration timeout, StorageWork<T> work) {
        this.backend = backend;
        this.timeout = timeout;
        // Another thread would only pile up behind one that is stuck.
        result = nanosLeft() > 0 ? backend.tasks().submit(work) : TaskRunner.failed(stalled());
    }

    /** Waits for as long as the store keeps answering. */
    public T await() throws IOException {
        while (!result.isDone()) {
            long left = nanosLeft();
            if (left <= 0) {
                throw stalled();
            }
            waitAtMost(left);
        }
        return TaskRunner.join(result);
    }

    /** Waits until the scheduler's time at the latest, however well the store answers. */
    public T awaitUntil(long nanoTime) throws IOException {
        if (!result.isDone()) {
            waitAtMost(nanoTime - backend.tasks().scheduler().nanoTime());
        }
        if (!result.isDone()) {
            throw timedOut("The backend \"%s\" has taken more than %s seconds.");
        }
        return TaskRunner.join(result);
    }

    private void waitAtMost(long nanos) {
        var alarm = new CompletableFuture<Boolean>();
        backend.tasks().scheduler().schedule(Duration.ofNanos(nanos), () -> alarm.complete(true));
        CompletableFuture.anyOf(result.handle((value, failure) -> true), alarm).join();
    }

    private long nanosLeft() {
        return timeout.minus(backend.longestCall()).toNanos();
    }

    private IOException stalled() {
        return timedOut("The backend \"%s\" has not answered for %s seconds. Check that it can be reached.");
    }

    private IOException timedOut(String message) {
        return new StorageException(
                StorageException.Kind.UNREACHABLE, String.format(message, backend.name(), timeout.getSeconds()));
    }
}
