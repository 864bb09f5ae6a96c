package dev.kagari.core.storage;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/** A depot as a plain backend, whose failures show no secret. It closes nothing. */
public class Guarded implements Backend {
    protected final BackendHandle depot;

    public Guarded(BackendHandle depot) {
        this.depot = depot;
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        return depot.read(key);
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        return depot.write(key, bytes);
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        return depot.write(key, bytes, expected);
    }

    @Override
    public void delete(Key key) throws IOException {
        depot.delete(key);
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        return depot.list(prefix);
    }

    @Override
    public List<String> clearDebris(Key prefix) throws IOException {
        return depot.clearDebris(prefix);
    }

    @Override
    public boolean writesConditionally() {
        return ask(depot::writesConditionally);
    }

    @Override
    public boolean isDurable() {
        return ask(depot::isDurable);
    }

    private static boolean ask(StorageCall.Work<Boolean> question) {
        try {
            return question.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
