package dev.kagari.core.testing;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/**
 * The way to a store, on which something happens just before certain calls. A call is named as in "read
 * game/player/slots/0.save", and a conditional write is a "swap".
 */
public final class Tripwire extends Link {
    public interface Action {
        void run() throws IOException;
    }

    private record Trap(Pattern call, boolean isOnce, Action action) {}

    private final List<Trap> traps = new CopyOnWriteArrayList<>();

    public Tripwire(Backend store) {
        super(store);
    }

    /** At the next call in which the pattern is found. */
    public void once(String pattern, Action action) {
        traps.add(new Trap(Pattern.compile(pattern), true, action));
    }

    public void always(String pattern, Action action) {
        traps.add(new Trap(Pattern.compile(pattern), false, action));
    }

    public void refuse(String pattern) {
        always(pattern, () -> {
            throw new IOException("The store refuses.");
        });
    }

    public void clear() {
        traps.clear();
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        spring("read", key);
        return super.read(key);
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        spring("write", key);
        return super.write(key, bytes);
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        spring("swap", key);
        return super.write(key, bytes, expected);
    }

    @Override
    public void delete(Key key) throws IOException {
        spring("delete", key);
        super.delete(key);
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        spring("list", prefix);
        return super.list(prefix);
    }

    private void spring(String verb, Key key) throws IOException {
        for (Trap trap : List.copyOf(traps)) {
            if (trap.call.matcher(verb + " " + key.path()).find() && (!trap.isOnce || traps.remove(trap))) {
                trap.action.run();
            }
        }
    }
}
