package dev.kagari.backends.local;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class MemoryBackend implements Backend {
    private final Map<Key, Stored> values = new HashMap<>();
    private long writes;

    @Override
    public synchronized Optional<Stored> read(Key key) {
        return Optional.ofNullable(values.get(key))
                .map(stored -> new Stored(stored.bytes().clone(), stored.revision()));
    }

    @Override
    public synchronized Revision write(Key key, byte[] bytes) {
        var revision = new Revision(Long.toString(++writes));
        values.put(key, new Stored(bytes.clone(), revision));
        return revision;
    }

    @Override
    public synchronized WriteResult write(Key key, byte[] bytes, Revision expected) {
        Stored current = values.get(key);
        return expected.equals(current == null ? Revision.ABSENT : current.revision())
                ? new WriteResult.Written(write(key, bytes))
                : new WriteResult.Conflict();
    }

    @Override
    public boolean writesConditionally() {
        return true;
    }

    @Override
    public boolean isDurable() {
        return false;
    }

    @Override
    public synchronized void delete(Key key) {
        values.remove(key);
    }

    @Override
    public synchronized List<Key> list(Key prefix) {
        return values.keySet().stream().filter(key -> key.isUnder(prefix)).collect(toImmutableList());
    }
}
