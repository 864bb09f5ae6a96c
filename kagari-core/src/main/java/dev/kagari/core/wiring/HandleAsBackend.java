package dev.kagari.core.wiring;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.StorageWork;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** A backend for a tool, whose failures show no secret. */
record HandleAsBackend(BackendHandle handle, Closeable resources) implements Backend {
    @Override
    public Optional<Stored> read(Key key) throws IOException {
        return handle.read(key);
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        return handle.write(key, bytes);
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        return handle.write(key, bytes, expected);
    }

    @Override
    public void delete(Key key) throws IOException {
        handle.delete(key);
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        return handle.list(prefix);
    }

    @Override
    public List<Key> scan(Key prefix) throws IOException {
        return handle.scan(prefix);
    }

    @Override
    public List<String> clearDebris(Key prefix) throws IOException {
        return handle.clearDebris(prefix);
    }

    @Override
    public boolean writesConditionally() {
        return ask(handle::writesConditionally);
    }

    @Override
    public boolean isDurable() {
        return ask(handle::isDurable);
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }

    private static boolean ask(StorageWork<Boolean> question) {
        try {
            return question.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
