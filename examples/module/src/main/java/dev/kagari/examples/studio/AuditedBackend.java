package dev.kagari.examples.studio;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;

/** Notes each change before it is made, so that a support desk can see what became of a save. */
record AuditedBackend(Backend store, Path log) implements Backend {
    @Override
    public Optional<Stored> read(Key key) throws IOException {
        return store.read(key);
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        note("write", key);
        return store.write(key, bytes);
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        note("write", key);
        return store.write(key, bytes, expected);
    }

    @Override
    public void delete(Key key) throws IOException {
        note("delete", key);
        store.delete(key);
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        return store.list(prefix);
    }

    @Override
    public List<String> clearDebris(Key prefix) throws IOException {
        return store.clearDebris(prefix);
    }

    @Override
    public boolean writesConditionally() {
        return store.writesConditionally();
    }

    @Override
    public void close() throws IOException {
        store.close();
    }

    private void note(String change, Key key) {
        try {
            Files.writeString(log, change + " " + key + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            // On a full disk the player must still be able to delete a save.
            System.getLogger(AuditedBackend.class.getName()).log(System.Logger.Level.WARNING, "Not noted: " + key, e);
        }
    }
}
