package dev.kagari.contract;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A backend under test. It keeps to a prefix of its own, so the store may hold saves, and closing empties that. */
public final class BackendCheck implements Closeable {
    /** Opens the same store each time. */
    @FunctionalInterface
    public interface Opener {
        Backend open() throws IOException;
    }

    private final Key prefix = new Key("contract-" + UUID.randomUUID());
    private final Set<Key> written = ConcurrentHashMap.newKeySet();
    private final Opener opener;
    private @Nullable Backend backend;
    private int checks;
    private volatile boolean stopped;

    public BackendCheck(Opener opener) throws IOException {
        this.opener = opener;
        backend = opener.open();
    }

    /** All that it writes is under this. */
    public Key prefix() {
        return prefix;
    }

    /** A failure of storage is thrown, since it says nothing about the clause. */
    public Verdict check(Clause clause) throws IOException {
        return new ClauseChecks(this, prefix.child("check-" + ++checks)).run(clause);
    }

    /** From any thread, makes the check in progress and all later ones throw {@link InterruptedIOException}. */
    public void stop() {
        stopped = true;
    }

    @Override
    public void close() throws IOException {
        try (Backend closing = opened()) {
            if (!written.isEmpty()) {
                sweep(closing);
            }
        }
    }

    Backend backend() throws IOException {
        if (stopped) {
            throw new InterruptedIOException("The check was stopped.");
        }
        return opened();
    }

    Backend backendToWrite(Key key) throws IOException {
        Backend open = backend();
        written.add(key);
        return open;
    }

    synchronized void reopen() throws IOException {
        Backend closing = opened();
        backend = null;
        closing.close();
        backend = opener.open();
    }

    private synchronized Backend opened() throws IOException {
        if (backend == null) {
            backend = opener.open();
        }
        return backend;
    }

    /** Not by a listing: that of a faulty backend may name a player's saves. */
    private void sweep(Backend store) throws IOException {
        for (Key key : written) {
            store.delete(key);
        }
        if (store.list(prefix).stream().anyMatch(key -> key.isUnder(prefix))) {
            throw new IOException("The store still lists keys that were deleted.");
        }
        try {
            // A store that makes folders can now remove them.
            store.delete(prefix);
        } catch (IOException e) {
            // No store has to, and they hold nothing.
        }
    }
}
