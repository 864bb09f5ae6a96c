package dev.kagari.testkit;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/** Its revisions come from the content, as a file system's do, so that tests meet that kind too. */
final class MapBackend implements Backend {
    private final Map<Key, byte[]> contents = new TreeMap<>(Comparator.comparing(Key::path));

    @Override
    public synchronized Optional<Stored> read(Key key) {
        return Optional.ofNullable(contents.get(key)).map(bytes -> new Stored(bytes.clone(), revisionOf(bytes)));
    }

    @Override
    public synchronized Revision write(Key key, byte[] bytes) {
        contents.put(key, bytes.clone());
        return revisionOf(bytes);
    }

    @Override
    public synchronized WriteResult write(Key key, byte[] bytes, Revision expected) {
        boolean isCurrent =
                read(key).map(Stored::revision).orElse(Revision.ABSENT).equals(expected);
        return isCurrent ? new WriteResult.Written(write(key, bytes)) : new WriteResult.Conflict();
    }

    @Override
    public synchronized List<Key> list(Key prefix) {
        return contents.keySet().stream().filter(key -> key.isUnder(prefix)).toList();
    }

    @Override
    public synchronized void delete(Key key) {
        contents.remove(key);
    }

    @Override
    public boolean writesConditionally() {
        return true;
    }

    private static Revision revisionOf(byte[] bytes) {
        return new Revision(UUID.nameUUIDFromBytes(bytes).toString());
    }
}
