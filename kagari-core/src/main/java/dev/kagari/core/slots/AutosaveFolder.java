package dev.kagari.core.slots;

import static java.util.stream.Collectors.toMap;

import dev.kagari.api.storage.Key;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.save.Content;
import dev.kagari.core.slots.SaveKey.Kind;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Contention;
import dev.kagari.core.util.Lists;
import dev.kagari.core.util.Murmur3;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One branch's autosaves and earlier saves in one store. Each has a key of its own with a rising number and its ID, so
 * that writing one replaces nothing, and even a damaged one has its place and can be found in other branches.
 */
public record AutosaveFolder(BackendHandle backend, Key prefix) {
    /** What the stamp of an autosave is made for. */
    public static final String STAMP_PLACE = "auto";

    /** A reading holds so many bytes of its newest saves, so that a load need not fetch its save again. */
    private static final long MOST_BYTES_HELD = 64 << 20;

    /** Oldest first. */
    public List<SaveKey> keys() throws IOException {
        return SaveKey.among(backend.list(prefix));
    }

    /** All that it holds, oldest first. A value that cannot be fetched counts as unreadable. */
    public List<StoredSave> read() throws IOException {
        return read(keys(), new HashMap<>());
    }

    /** Fetches the listed saves that are not yet known, and adds them to those that are. */
    public List<StoredSave> read(List<SaveKey> listed, Map<SaveKey, StoredSave> known) throws IOException {
        List<SaveKey> keys = listed;
        var room = new AtomicLong(MOST_BYTES_HELD);
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            known.keySet().retainAll(new HashSet<>(keys));
            // Newest first, since those are the least likely to go meanwhile.
            for (SaveKey key : Lists.reverse(keys)) {
                try {
                    if (!known.containsKey(key)) {
                        fetch(key, room).ifPresent(save -> known.put(key, save));
                    }
                } catch (IOException e) {
                    known.put(key, StoredSave.unread(key, Content.inaccessible(e), sourceOf(key)));
                }
            }
            // What has just gone was replaced by something that is not in this listing yet.
            List<SaveKey> again = known.size() == keys.size() ? keys : keys();
            if (again.equals(keys)) {
                return keys.stream().map(known::get).filter(Objects::nonNull).toList();
            }
            keys = again;
        }
        throw Contention.at(prefix);
    }

    /** Empty if the key is gone. The save holds its bytes. */
    public Optional<StoredSave> fetch(SaveKey key) throws IOException {
        return fetch(key, new AtomicLong(Long.MAX_VALUE));
    }

    /** The same save, which fetches its bytes from here when they are needed. */
    public StoredSave withoutBytes(StoredSave save) {
        return save.withSource(sourceOf(save.key()));
    }

    /** The folder as a part of an update, with what has been read of it. */
    public SlotReplica holding(List<StoredSave> saves) {
        Map<SaveKey, StoredSave> byKey = saves.stream().collect(toMap(StoredSave::key, save -> save));
        return new Replica(backend, saves, byKey);
    }

    /** Keeps bytes until the player deletes them. False if they are kept already. */
    public boolean keep(byte[] bytes, long id, SaveKey.Origin origin) throws IOException {
        List<SaveKey> keys = keys();
        Optional<SaveKey> key = keyToKeep(keys, id, origin);
        if (key.isPresent()) {
            backend.write(key.get().path(), bytes);
            delete(keys.stream()
                    .filter(old -> old.isFork() && old.id() == key.get().id())
                    .toList());
        }
        return key.isPresent();
    }

    /** Empty if one of the keys keeps it already. Devices that keep the same save give it the same ID. */
    public Optional<SaveKey> keyToKeep(List<SaveKey> keys, long id, SaveKey.Origin origin) {
        if (keys.stream().anyMatch(key -> key.is(Kind.GONE, id))) {
            // That copy was deleted while the save was still in a slot, which is no leave to drop the save itself.
            return keyToKeep(keys, Murmur3.of(id), origin);
        } else if (keys.stream().anyMatch(key -> key.is(Kind.KEPT, id) && (origin.isFork() || !key.isFork()))) {
            return Optional.empty();
        }
        long own = SaveKey.highest(keys.stream().filter(key -> key.id() == id));
        return Optional.of(
                SaveKey.of(prefix, Kind.KEPT, own > 0 ? own : SaveKey.highest(keys.stream()) + 1, id, origin));
    }

    /** Records for other stores that a save was deleted. Only the latest deletions are remembered. */
    public void recordDeletion(long id) throws IOException {
        List<SaveKey> records =
                keys().stream().filter(key -> key.kind() == Kind.GONE).toList();
        if (records.stream().noneMatch(key -> key.id() == id)) {
            SaveKey key = SaveKey.of(prefix, Kind.GONE, SaveKey.highest(records.stream()) + 1, id, null);
            backend.write(key.path(), backend.tombstone());
        }
        delete(records.subList(0, Math.max(0, records.size() + 1 - SlotRule.MOST_DELETIONS)));
    }

    public void delete(List<SaveKey> keys) throws IOException {
        for (SaveKey key : keys) {
            backend.delete(key.path());
        }
    }

    private Optional<StoredSave> fetch(SaveKey key, AtomicLong room) throws IOException {
        if (key.kind() == Kind.GONE) {
            return Optional.of(StoredSave.tombstone(key));
        }
        return sourceOf(key).read().map(image -> {
            StoredSave save = StoredSave.of(key, image);
            return room.getAndAdd(-image.stored().length) > 0 ? save : withoutBytes(save);
        });
    }

    private StoredSave.Source.Stored sourceOf(SaveKey key) {
        return () ->
                backend.read(key.path()).map(stored -> new SaveImage(stored.bytes(), backend.codecs(), STAMP_PLACE));
    }

    private record Replica(BackendHandle backend, List<StoredSave> saves, Map<SaveKey, StoredSave> byKey)
            implements SlotReplica {
        /** A damaged copy gives way to a readable one. */
        @Override
        public boolean holds(StoredSave save) {
            StoredSave own = byKey.get(save.key());
            return own != null && !(own.content().isDamaged() && save.isReadable());
        }

        @Override
        public boolean write(StoredSave save, byte[] bytes) throws IOException {
            backend.write(save.key().path(), bytes);
            return true;
        }

        @Override
        public void removeObsolete(Resolution own) throws IOException {
            for (SaveKey key :
                    own.obsolete().stream().map(StoredSave::key).distinct().toList()) {
                backend.delete(key.path());
            }
        }
    }
}
