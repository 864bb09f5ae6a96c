package dev.kagari.core.storage;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Writes what is waiting for one store, in the background and one round at a time. A round that fails is reported, and
 * tried again at the next request or after a pause that doubles up to a minute.
 */
public final class BackgroundWriter {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    /** Writes all that is waiting. */
    @FunctionalInterface
    public interface Round {
        void run() throws IOException;
    }

    private final TaskRunner crew;
    private final BackendHandle depot;
    private final Round round;
    private final Consumer<IOException> onFailure;
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicBoolean retryIsDue = new AtomicBoolean();
    // Fair, so that a game that commits without pause cannot keep a flush waiting.
    private final Lock lock = new ReentrantLock(true);
    private Duration pause = FIRST_PAUSE;

    public BackgroundWriter(TaskRunner crew, BackendHandle depot, Round round, Consumer<IOException> onFailure) {
        this.crew = crew;
        this.depot = depot;
        this.round = round;
        this.onFailure = onFailure;
    }

    /** Asks for a round, and returns at once. */
    public void wake() {
        if (requests.getAndIncrement() == 0) {
            crew.background(this::serve);
        }
    }

    /** Begins a round that the caller can wait for. */
    public StorageCall<BackgroundWriter> finish(Duration patience) {
        return crew.errand(depot, patience, () -> {
            runRound();
            return this;
        });
    }

    private void serve() {
        depot.lane().run(this::serveRound);
    }

    /** A round serves all the requests that came before it. Later ones queue anew, which leaves a busy game its core. */
    private void serveRound() {
        int served = requests.get();
        try {
            runRound();
        } catch (IOException e) {
            onFailure.accept(e);
        }
        if (requests.addAndGet(-served) > 0) {
            crew.background(this::serve);
        }
    }

    private void runRound() throws IOException {
        lock.lock();
        try {
            if (!crew.isDismissed()) {
                round.run();
            }
            pause = FIRST_PAUSE;
        } catch (IOException e) {
            retryLater();
            throw e;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError | LinkageError e) {
            retryLater();
            throw new IOException(e.toString(), e);
        } finally {
            lock.unlock();
        }
    }

    private void retryLater() {
        if (retryIsDue.compareAndSet(false, true)) {
            crew.scheduler().schedule(pause, () -> {
                retryIsDue.set(false);
                wake();
            });
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
    }
}
