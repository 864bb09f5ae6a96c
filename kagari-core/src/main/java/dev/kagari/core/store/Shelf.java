package dev.kagari.core.store;

import dev.kagari.api.Slot;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.Save;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The stored autosaves and earlier saves. Each has a key of its own with a rising number, so that writing one replaces
 * nothing, and even a damaged one has its place in the order. Not thread-safe.
 */
final class Shelf {
    private static final String AUTOSAVE = "auto";
    private static final String PINNED = "kept";
    private static final Pattern NAME = Pattern.compile("([0-9]{12})\\.(auto|kept)\\.save");

    record Entry(Key key, Content content) implements Rotation.Item {
        @Override
        public boolean pinned() {
            return key.name().contains(PINNED);
        }
    }

    private final Backend backend;
    private final Key prefix;
    private final int keep;
    private final SaveEncoder encoder;

    // Only to spare each autosave a read of every file. Nothing is deleted on its word alone.
    private final Map<Key, Entry> known = new HashMap<>();

    Shelf(Backend backend, Namespace namespace, int keep, SaveEncoder encoder) {
        this.encoder = encoder;
        this.backend = backend;
        this.prefix = namespace.automatic();
        this.keep = keep;
    }

    /** Reads every entry, oldest first. */
    List<Entry> entries() throws IOException {
        known.clear();
        return entriesAsKnown();
    }

    Optional<byte[]> read(Entry entry) throws IOException {
        return backend.read(entry.key()).map(Stored::bytes);
    }

    /** Stores an autosave, and only then removes what it makes needless. */
    void add(Save save) throws IOException {
        Key key = append(AUTOSAVE, encoder.encode(save));
        known.put(key, new Entry(key, new Content.Sound(save.envelope())));
        try {
            removeExpired(save.envelope().lineage());
        } catch (IOException e) {
            // The save is safe, listings pass over expired entries, and the next autosave tries again.
            System.getLogger("dev.kagari").log(System.Logger.Level.DEBUG, "Could not remove an old autosave", e);
        }
    }

    /** Keeps bytes as an earlier save until the player deletes them. */
    void pin(byte[] bytes) throws IOException {
        append(PINNED, bytes);
    }

    void delete(Slot slot, Entry entry) throws IOException {
        known.remove(entry.key());
        if (slot.kind() == Slot.Kind.AUTO) {
            // It holds the autosave's place, so that no earlier save slides in among the newest.
            backend.write(entry.key(), SaveFormat.tombstone());
        } else {
            backend.delete(entry.key());
        }
    }

    private Key append(String kind, byte[] bytes) throws IOException {
        List<Key> keys = keys();
        long last =
                keys.isEmpty() ? 0 : Long.parseLong(keys.get(keys.size() - 1).name(), 0, 12, 10);
        for (int attempt = 1; attempt <= Contention.ATTEMPTS; attempt++) {
            Key key = prefix.child(String.format(Locale.ROOT, "%012d.%s.save", last + attempt, kind));
            if (backend.write(key, bytes, Revision.ABSENT) instanceof WriteResult.Written) {
                return key;
            }
        }
        throw Contention.at(prefix);
    }

    private void removeExpired(Lineage written) throws IOException {
        List<Entry> expired = Rotation.of(entriesAsKnown(), keep).expired();
        if (!expired.stream().map(entry -> fetch(entry.key())).allMatch(entry -> isReplacedBy(written, entry))) {
            expired = Rotation.of(entries(), keep).expired();
        }
        for (Entry entry : expired) {
            backend.delete(entry.key());
        }
    }

    private static boolean isReplacedBy(Lineage written, Entry entry) {
        return entry.content() instanceof Content.Sound sound
                && written.includes(sound.envelope().lineage());
    }

    private List<Entry> entriesAsKnown() throws IOException {
        List<Key> keys = keys();
        known.keySet().retainAll(keys);
        return keys.stream().map(key -> known.computeIfAbsent(key, this::fetch)).toList();
    }

    private Entry fetch(Key key) {
        try {
            return new Entry(key, Content.of(backend.read(key)));
        } catch (IOException e) {
            return new Entry(key, Content.inaccessible(e));
        }
    }

    private List<Key> keys() throws IOException {
        return backend.list(prefix).stream()
                .filter(key -> NAME.matcher(key.name()).matches())
                .sorted(Comparator.comparing(Key::name))
                .toList();
    }
}
