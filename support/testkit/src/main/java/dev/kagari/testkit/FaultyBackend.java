package dev.kagari.testkit;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A backend that fails when it is told to. Give it to a builder with {@code use}. Thread-safe. */
public final class FaultyBackend implements Backend {
    /** What goes wrong. */
    public enum Fault {
        NONE,
        /** Writes fail, with the kind {@code FULL}, and change nothing. */
        FULL,
        /** Every call fails. */
        UNREACHABLE,
        /** Writes and deletes take effect, and then fail. */
        LOST_REPLIES,
        /** Writes and deletes hang until the fault changes. */
        STALLED_WRITES,
        /** Every call hangs until the fault changes. */
        STALLED
    }

    private enum Access {
        READ,
        WRITE,
        DELETE
    }

    @FunctionalInterface
    private interface Call<T> {
        T run() throws IOException;
    }

    private final Backend backend;
    private Supplier<Fault> faults = () -> Fault.NONE;
    private int stalled;

    /** In front of a map, which stands for durable storage for as long as the test keeps this object. */
    public FaultyBackend() {
        this(new MapBackend());
    }

    public FaultyBackend(Backend backend) {
        this.backend = backend;
    }

    /** Applies to every call from now on, and to those that hang. */
    public void inject(Fault fault) {
        inject(() -> fault);
    }

    /** Asks for each call's fault, as from a seeded generator. */
    public synchronized void inject(Supplier<Fault> forEachCall) {
        faults = forEachCall;
        notifyAll();
    }

    /** Waits until a call hangs. */
    public synchronized void awaitStall() throws InterruptedException {
        while (stalled == 0) {
            wait();
        }
    }

    /** The backend behind the faults. */
    public Backend sound() {
        return backend;
    }

    /** Flips a bit in the middle of a stored value. */
    public void damage(Key key) throws IOException {
        byte[] bytes = backend.read(key).orElseThrow().bytes();
        bytes[bytes.length / 2] ^= 1;
        backend.write(key, bytes);
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        return call(Access.READ, () -> backend.read(key));
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        return call(Access.WRITE, () -> backend.write(key, bytes));
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        return call(Access.WRITE, () -> backend.write(key, bytes, expected));
    }

    @Override
    public void delete(Key key) throws IOException {
        call(Access.DELETE, () -> {
            backend.delete(key);
            return key;
        });
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        return call(Access.READ, () -> backend.list(prefix));
    }

    @Override
    public boolean writesConditionally() {
        return backend.writesConditionally();
    }

    @Override
    public boolean isDurable() {
        return backend.isDurable();
    }

    @Override
    public void close() throws IOException {
        backend.close();
    }

    private <T> T call(Access access, Call<T> call) throws IOException {
        Fault fault = faultAfterAnyStall(access);
        if (fault == Fault.UNREACHABLE) {
            throw new IOException("The store is unreachable.");
        } else if (fault == Fault.FULL && access == Access.WRITE) {
            throw new StorageException(StorageException.Kind.FULL, "The disk is full.");
        }
        T result = call.run();
        if (fault == Fault.LOST_REPLIES && access != Access.READ) {
            throw new IOException("The reply was lost.");
        }
        return result;
    }

    private synchronized Fault faultAfterAnyStall(Access access) throws InterruptedIOException {
        Fault fault = faults.get();
        if (stalls(fault, access)) {
            stalled++;
            notifyAll();
            try {
                for (; stalls(fault, access); fault = faults.get()) {
                    wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("The stalled call was interrupted.");
            } finally {
                stalled--;
            }
        }
        return fault;
    }

    private static boolean stalls(Fault fault, Access access) {
        return fault == Fault.STALLED || (fault == Fault.STALLED_WRITES && access != Access.READ);
    }
}
