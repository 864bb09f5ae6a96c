package dev.kagari.core.sync;

import com.google.common.collect.Lists;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.pipeline.Label;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.save.StampSource;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Guarded;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The local backend of a synced store, as one player's game uses it: autosaves get stamps, and changes are noted. */
public final class LocalHalf extends Guarded {
    static final String AUTOSAVES = "auto";

    private final Changes changes = new Changes();
    private final StampSource stamper = new StampSource();
    // By shelf, one stamp that knows of every autosave that the player has been shown.
    private final Map<Key, Stamp> seen = new ConcurrentHashMap<>();
    private final Map<Key, Set<Key>> noted = new HashMap<>();

    public LocalHalf(BackendHandle local) {
        super(local);
    }

    Changes changes() {
        return changes;
    }

    /** An autosave that arrives later is a fork, if the player goes on without having looked again. */
    synchronized void noteSeen(Key shelf) throws IOException {
        Set<Key> before = noted.getOrDefault(shelf, Set.of());
        List<Key> keys = Lists.reverse(Label.among(depot.list(shelf))).stream()
                .filter(label -> label.kind() == Label.Kind.AUTO)
                .map(Label::key)
                .toList();
        var stamps = new ArrayList<Stamp>();
        for (Key key : keys) {
            if (!before.contains(key)) {
                depot.read(key).ifPresent(stored -> stamps.add(StampFormat.read(stored.bytes(), AUTOSAVES)));
            }
        }
        Optional.ofNullable(seen.get(shelf)).ifPresent(stamps::add);
        seen.put(shelf, stamper.after(stamps));
        noted.put(shelf, Set.copyOf(keys));
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        try {
            return depot.write(key, stampedIfAutosave(key, bytes));
        } finally {
            // Even a write that failed may have landed.
            changes.add(key);
        }
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        try {
            return depot.write(key, bytes, expected);
        } finally {
            changes.add(key);
        }
    }

    private byte[] stampedIfAutosave(Key key, byte[] bytes) throws IOException {
        if (Label.parse(key).filter(label -> label.kind() == Label.Kind.AUTO).isEmpty()) {
            return bytes;
        }
        Key shelf = Label.shelfOf(key);
        Stamp shown = seen.get(shelf);
        return StampFormat.write(bytes, AUTOSAVES, stamper.after(shown == null ? List.of() : List.of(shown)));
    }
}
