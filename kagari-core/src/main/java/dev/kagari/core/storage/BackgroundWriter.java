package dev.kagari.core.storage;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Writes what is waiting for one store, in the background and one round at a time. A round that fails is reported,
 * and tried again at the next request or after a pause that doubles up to a minute. Thread-safe.
 */
public final class BackgroundWriter {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private final BackendHandle backend;
    private final BooleanSupplier hasWork;
    private final StorageWork.Action round;
    private final String failureSentence;
    private final Consumer<IOException> onFailure;
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicBoolean retryIsDue = new AtomicBoolean();

    // Fair, so that a game that commits without pause cannot keep a flush waiting.
    private final Lock lock = new ReentrantLock(true);
    private Duration pause = FIRST_PAUSE;

    /** {@code failureSentence} says what has failed, and goes before the cause in each report. */
    public BackgroundWriter(
            BackendHandle backend,
            BooleanSupplier hasWork,
            StorageWork.Action round,
            String failureSentence,
            Consumer<IOException> onFailure) {
        this.backend = backend;
        this.hasWork = hasWork;
        this.round = round;
        this.failureSentence = failureSentence;
        this.onFailure = onFailure;
    }

    /** Begins a round on each writer that has work. The result waits for them all, and gives those that failed. */
    public static Supplier<Map<BackgroundWriter, IOException>> flushAll(
            List<BackgroundWriter> writers, Duration timeout) {
        var rounds = new LinkedHashMap<BackgroundWriter, StorageCall<Boolean>>();
        for (BackgroundWriter writer : writers) {
            if (writer.hasWork.getAsBoolean()) {
                rounds.put(writer, writer.flush(timeout));
            }
        }
        return () -> {
            var failures = new LinkedHashMap<BackgroundWriter, IOException>();
            rounds.forEach((writer, round) -> {
                try {
                    round.await();
                } catch (IOException e) {
                    failures.put(writer, e);
                }
            });
            return failures;
        };
    }

    /** Waits for all that the writers have. One failure does not keep the rest from being tried, and all are thrown. */
    public static void flushAllOrThrow(List<BackgroundWriter> writers) throws IOException {
        List<IOException> failures = flushAll(writers, StorageCall.LONG_TIMEOUT).get().entrySet().stream()
                .map(failure -> failure.getKey().describe(failure.getValue()))
                .collect(toImmutableList());
        if (!failures.isEmpty()) {
            throw new IOException(
                    failures.stream().map(IOException::getMessage).collect(joining(" ")), failures.get(0));
        }
    }

    /** Asks for a round, and returns at once. */
    public void request() {
        if (requests.getAndIncrement() == 0) {
            backend.tasks().background(this::serve);
        }
    }

    public void requestIfNeeded() {
        if (hasWork.getAsBoolean()) {
            request();
        }
    }

    /** Begins a round that the caller can wait for. */
    public StorageCall<Boolean> flush(Duration timeout) {
        return backend.start(timeout, this::runRound);
    }

    /** The failure, in words that say what has failed. */
    public IOException describe(IOException failure) {
        return new IOException(failureSentence + " " + failure.getMessage(), failure);
    }

    public void report(IOException failure) {
        if (!backend.tasks().isStopped()) {
            onFailure.accept(describe(failure));
        }
    }

    /** A round serves all the requests that came before it. Later ones queue anew, which leaves a busy game its core. */
    private void serve() {
        backend.limit().run(() -> {
            int served = requests.get();
            try {
                runRound();
            } catch (IOException e) {
                report(e);
            } finally {
                if (requests.addAndGet(-served) > 0) {
                    backend.tasks().background(this::serve);
                }
            }
        });
    }

    private boolean runRound() throws IOException {
        lock.lock();
        try {
            if (!backend.tasks().isStopped()) {
                round.run();
            }
            pause = FIRST_PAUSE;
            return true;
        } catch (Throwable e) {
            retryLater();
            throw e instanceof IOException failure ? failure : new IOException(e.toString(), e);
        } finally {
            lock.unlock();
        }
    }

    private void retryLater() {
        if (retryIsDue.compareAndSet(false, true)) {
            backend.tasks().scheduler().schedule(pause, () -> {
                retryIsDue.set(false);
                request();
            });
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
    }
}
