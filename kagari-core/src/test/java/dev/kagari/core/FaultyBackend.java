package dev.kagari.core;

import com.google.common.hash.Hashing;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A backend in memory whose contents a test can reach, and which can be made to fail. */
final class FaultyBackend implements Backend {
    final Map<String, byte[]> files = new TreeMap<>();
    boolean full;
    boolean unreachable;

    /** Whether a write lands and then reports a failure. */
    boolean losingReplies;

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        check(unreachable, "The store is away.");
        return Optional.ofNullable(files.get(key.path())).map(bytes -> new Stored(bytes.clone(), revision(bytes)));
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        check(unreachable || full, "The disk is full.");
        files.put(key.path(), bytes.clone());
        check(losingReplies, "The reply was lost.");
        return revision(bytes);
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        return read(key).map(Stored::revision).orElse(Revision.ABSENT).equals(expected)
                ? new WriteResult.Written(write(key, bytes))
                : new WriteResult.Conflict();
    }

    @Override
    public boolean writesConditionally() {
        return true;
    }

    @Override
    public void delete(Key key) throws IOException {
        check(unreachable, "The store is away.");
        files.remove(key.path());
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        check(unreachable, "The store is away.");
        return files.keySet().stream()
                .map(Key::new)
                .filter(key -> key.isUnder(prefix))
                .toList();
    }

    List<String> paths(String containing) {
        return files.keySet().stream().filter(path -> path.contains(containing)).toList();
    }

    boolean holds(byte[] bytes) {
        return files.values().stream().anyMatch(file -> Arrays.equals(file, bytes));
    }

    private static Revision revision(byte[] bytes) {
        return new Revision(Hashing.sha256().hashBytes(bytes).toString());
    }

    private static void check(boolean failing, String message) throws IOException {
        if (failing) {
            throw new IOException(message);
        }
    }
}
