package dev.kagari.core.sync;

import dev.kagari.api.storage.Key;
import dev.kagari.core.player.SlotCell;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** What the next round must look at. It need not outlive the process, since a launch looks at everything. Thread-safe. */
public final class Changes {
    /** @param isThorough whether to read what may have changed without any sign in a listing */
    record Batch(boolean isThorough, Set<Key> keys) {}

    private final Set<Key> keys = new HashSet<>();
    private boolean wantsAll = true;
    private volatile boolean anyByGame;
    private volatile Runnable listener = () -> {};

    void onChange(Runnable newListener) {
        listener = newListener;
    }

    /** Notes a write of the game's. Only a slot's key is kept, since a listing shows the others. */
    void add(Key key) {
        synchronized (this) {
            keys.add(SlotCell.slotOf(key).isPresent() ? key : new Key("other"));
        }
        anyByGame |= key.name().endsWith(".save");
        listener.run();
    }

    /** Whether this launch has stored a save. */
    boolean anySaved() {
        return anyByGame;
    }

    synchronized void wantAll() {
        wantsAll = true;
    }

    synchronized Optional<Batch> take() {
        Optional<Batch> batch =
                wantsAll || !keys.isEmpty() ? Optional.of(new Batch(wantsAll, Set.copyOf(keys))) : Optional.empty();
        wantsAll = false;
        keys.clear();
        return batch;
    }
}
