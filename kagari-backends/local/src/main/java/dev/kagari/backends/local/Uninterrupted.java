package dev.kagari.backends.local;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Lets a thread that has been interrupted still save, as a game loop does on its way out. File channels would refuse. */
record Uninterrupted(Backend backend) implements Backend {
    @FunctionalInterface
    private interface Work<T> {
        T run() throws IOException;
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        return calmly(() -> backend.read(key));
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        return calmly(() -> backend.write(key, bytes));
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        return calmly(() -> backend.write(key, bytes, expected));
    }

    @Override
    public boolean writesConditionally() {
        return backend.writesConditionally();
    }

    @Override
    public void delete(Key key) throws IOException {
        calmly(() -> {
            backend.delete(key);
            return key;
        });
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        return backend.list(prefix);
    }

    private static <T> T calmly(Work<T> work) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            return work.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
