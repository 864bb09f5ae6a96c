package dev.kagari.core.testing;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The way to a store, on which a test can put anything between a call and its effect. */
public class Link implements Backend {
    public interface Call<T> {
        T on(Backend store) throws IOException;
    }

    public volatile Backend store;
    public volatile boolean isAtomic = true;

    public Link(Backend store) {
        this.store = store;
    }

    public <T> T pass(boolean changes, Call<T> call) throws IOException {
        return call.on(store);
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        return pass(false, backend -> backend.read(key));
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        return pass(true, backend -> backend.write(key, bytes));
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        if (isAtomic) {
            return pass(true, backend -> backend.write(key, bytes, expected));
        } else if (!read(key).map(Stored::revision).orElse(Revision.ABSENT).equals(expected)) {
            return new WriteResult.Conflict();
        }
        return new WriteResult.Written(write(key, bytes));
    }

    @Override
    public boolean writesConditionally() {
        return isAtomic;
    }

    @Override
    public void delete(Key key) throws IOException {
        pass(true, backend -> {
            backend.delete(key);
            return key;
        });
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        return pass(false, backend -> backend.list(prefix));
    }
}
