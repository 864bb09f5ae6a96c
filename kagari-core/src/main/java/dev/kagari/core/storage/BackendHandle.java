package dev.kagari.core.storage;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.Write;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.SaveFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * A backend as core uses it: under a store's name, with that store's codecs. Whatever a provider throws becomes an
 * {@link IOException} that shows no secret, and no call begins once the player's Kagari is closed. Thread-safe.
 */
public final class BackendHandle {
    /** Hears of each write, even one that has failed, since that may still have landed. */
    @FunctionalInterface
    public interface WriteObserver {
        void afterWrite(Key key, byte[] bytes, boolean succeeded) throws IOException;
    }

    @FunctionalInterface
    private interface Call<T> {
        T on(Backend backend) throws IOException;
    }

    private final String name;
    private final SharedBackend shared;
    private final Codecs codecs;
    private final TaskRunner tasks;
    private final Listeners listeners;
    private final WriteObserver observer;
    private final StallDetector stalls;

    public BackendHandle(String name, SharedBackend shared, Codecs codecs, TaskRunner tasks, Listeners listeners) {
        this(name, shared, codecs, tasks, listeners, (key, bytes, succeeded) -> {});
    }

    private BackendHandle(
            String name,
            SharedBackend shared,
            Codecs codecs,
            TaskRunner tasks,
            Listeners listeners,
            WriteObserver observer) {
        this.name = name;
        this.shared = shared;
        this.codecs = codecs;
        this.tasks = tasks;
        this.listeners = listeners;
        this.observer = observer;
        stalls = new StallDetector(tasks.scheduler());
    }

    public BackendHandle observedBy(WriteObserver other) {
        return new BackendHandle(name, shared, codecs, tasks, listeners, other);
    }

    /** The same backend, with calls that are timed apart, so that one user's stall does not count against another. */
    public BackendHandle timedApart() {
        return observedBy(observer);
    }

    public String name() {
        return name;
    }

    public Codecs codecs() {
        return codecs;
    }

    public TaskRunner tasks() {
        return tasks;
    }

    public Listeners listeners() {
        return listeners;
    }

    public <T> StorageCall<T> start(Duration timeout, StorageWork<T> work) {
        return new StorageCall<>(this, timeout, work);
    }

    /** Encodes and stores something, and tells the listener how it went. */
    public void reportingWrite(Write.Kind kind, String branch, StorageWork<byte[]> encode, StorageWork.On<byte[]> store)
            throws IOException {
        reportingWrite(kind, branch, encode, bytes -> bytes.length, store);
    }

    /** The same for something that is more than its bytes. */
    public <T> void reportingWrite(
            Write.Kind kind, String branch, StorageWork<T> encode, ToIntFunction<T> sizeOf, StorageWork.On<T> store)
            throws IOException {
        long start = tasks.scheduler().nanoTime();
        int size = 0;
        IOException failure = null;
        try {
            T encoded = encode.run();
            size = sizeOf.applyAsInt(encoded);
            store.run(encoded);
        } catch (IOException e) {
            failure = e;
        }
        listeners.report(
                new Write(kind, branch, size, Duration.ofNanos(tasks.scheduler().nanoTime() - start), failure));
        if (failure != null) {
            throw failure;
        }
    }

    public Optional<Stored> read(Key key) throws IOException {
        return call(backend -> backend.read(key));
    }

    public Revision write(Key key, byte[] bytes) throws IOException {
        return observed(key, bytes, backend -> backend.write(key, bytes));
    }

    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        return observed(key, bytes, backend -> backend.write(key, bytes, expected));
    }

    public void delete(Key key) throws IOException {
        call(backend -> {
            backend.delete(key);
            return key;
        });
    }

    public List<Key> list(Key prefix) throws IOException {
        return call(backend -> backend.list(prefix));
    }

    public List<Key> scan(Key prefix) throws IOException {
        return call(backend -> backend.scan(prefix));
    }

    public List<String> clearDebris(Key prefix) throws IOException {
        return call(backend -> backend.clearDebris(prefix));
    }

    public boolean isDurable() throws IOException {
        return call(Backend::isDurable);
    }

    public boolean writesConditionally() throws IOException {
        return call(Backend::writesConditionally);
    }

    /** A tombstone as this store holds it. */
    public byte[] tombstone() throws IOException {
        return codecs.seal(SaveFormat.tombstone());
    }

    ConcurrencyLimit limit() {
        return shared.limit();
    }

    Duration longestCall() {
        return stalls.longestCall();
    }

    private <T> T observed(Key key, byte[] bytes, Call<T> write) throws IOException {
        boolean succeeded = false;
        try {
            T result = call(write);
            succeeded = !(result instanceof WriteResult.Conflict);
            return result;
        } finally {
            observer.afterWrite(key, bytes, succeeded);
        }
    }

    private <T> T call(Call<T> call) throws IOException {
        if (tasks.isStopped()) {
            throw TaskRunner.closedError();
        }
        // A game loop that has been interrupted must still save on its way out, and file channels would refuse.
        boolean interrupted = Thread.interrupted();
        Object token = stalls.begin();
        try {
            return requireNonNull(call.on(shared.opener().run()), "it returned null");
        } catch (IOException e) {
            throw shared.secrets().hiddenIn(e);
        } catch (UncheckedIOException e) {
            throw shared.secrets().hiddenIn(requireNonNull(e.getCause()));
        } catch (Throwable e) {
            // Other languages throw checked exceptions undeclared.
            throw shared.secrets().hiddenIn(new IOException("The backend \"" + name + "\" failed: " + e, e));
        } finally {
            stalls.end(token);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
