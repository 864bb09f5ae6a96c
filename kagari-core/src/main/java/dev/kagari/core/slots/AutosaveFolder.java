package dev.kagari.core.slots;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.toMap;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Key;
import dev.kagari.core.format.DeltaFormat;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.Content;
import dev.kagari.core.slots.SaveKey.Kind;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Contention;
import dev.kagari.core.storage.Log;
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
import org.jspecify.annotations.Nullable;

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
                return keys.stream().map(known::get).filter(Objects::nonNull).collect(toImmutableList());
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
        return new Replica(this, saves, byKey);
    }

    /** Makes bytes an earlier save. False if they are one already. */
    public boolean keep(byte[] bytes, long id, SaveKey.@Nullable Origin origin) throws IOException {
        List<SaveKey> keys = keys();
        Optional<SaveKey> key = keyToKeep(keys, id, origin);
        if (key.isPresent()) {
            backend.write(key.get().path(), bytes);
            delete(keys.stream()
                    .filter(old -> old.is(Kind.KEPT, key.get().id()))
                    .collect(toImmutableList()));
        }
        return key.isPresent();
    }

    /** Empty if one of the keys keeps it already. Devices that keep the same save give it the same ID. */
    public Optional<SaveKey> keyToKeep(List<SaveKey> keys, long id, SaveKey.@Nullable Origin origin) {
        if (keys.stream().anyMatch(key -> key.is(Kind.GONE, id))) {
            // That copy was deleted while the save was still in a slot, which is no leave to drop the save itself.
            return keyToKeep(keys, Murmur3.of(id), origin);
        } else if (keys.stream()
                .anyMatch(key -> key.is(Kind.KEPT, id) && (origin == null || key.rank() >= origin.cause().rank))) {
            return Optional.empty();
        }
        long own = SaveKey.highest(keys.stream().filter(key -> key.id() == id));
        return Optional.of(
                SaveKey.of(prefix, Kind.KEPT, own > 0 ? own : SaveKey.highest(keys.stream()) + 1, id, origin));
    }

    /** Removes the earlier saves that are past the limit. */
    void dropSurplus(SlotRule rule) throws IOException {
        List<SaveKey> keys = keys();
        if (keys.size() > SlotRule.MOST_EARLIER) {
            Resolution resolution = rule.classify(read(keys, new HashMap<>()));
            delete(resolution.dropped().stream().map(drop -> drop.save().key()).collect(toImmutableList()));
            report(resolution);
        }
    }

    /** Tells the player of the saves that went with progress of their own. */
    private void report(Resolution resolution) {
        for (Resolution.Dropped drop : resolution.dropped()) {
            if (drop.isLoss()) {
                SlotInfo info =
                        drop.save().content().envelopeIfReadable().orElseThrow().info();
                backend.listeners()
                        .warn(
                                Warning.Kind.SAVE_DROPPED,
                                String.format(
                                        "There is room for %s earlier saves, so the one of %s, “%.60s”, has gone. Load and save any that you want to keep.",
                                        SlotRule.MOST_EARLIER, info.time().toLocalDate(), info.text()));
            }
        }
    }

    /**
     * The same as {@link #read}, once autosaves that their writers made without knowing of each other have become a fork.
     * A tool that merges two devices' folders leaves such saves.
     */
    public List<StoredSave> readResolved() throws IOException {
        List<StoredSave> saves = read();
        if (!SlotRule.KEEP_ALL.isContested(saves)) {
            return saves;
        }
        try {
            new SlotUpdate(SlotRule.KEEP_ALL, prefix, (to, save, before) -> {})
                    .merge(() -> List.of(holding(read())), List.of());
            saves = read();
        } catch (IOException e) {
            Log.debug("The fork is shown, and is stored by a later reading", e);
            saves = SlotRule.KEEP_ALL.resolve(List.of(saves), null).needed();
        }
        if (saves.stream().anyMatch(save -> save.key().isFork())) {
            backend.listeners().warnOfFork(Slot.auto(0));
        }
        return saves;
    }

    /** Records for other stores that a save was deleted. Only the latest deletions are remembered. */
    public void recordDeletion(long id) throws IOException {
        List<SaveKey> records =
                keys().stream().filter(key -> key.kind() == Kind.GONE).collect(toImmutableList());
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

    /** The value as it is stored, which may be only the differences from a base. */
    public Optional<SaveImage> readStored(Key key) throws IOException {
        return backend.read(key).map(stored -> new SaveImage(stored.bytes(), backend.codecs(), STAMP_PLACE));
    }

    private StoredSave.Source.Stored sourceOf(SaveKey key) {
        return () -> {
            Optional<SaveImage> stored = readStored(key.path());
            if (stored.isEmpty()) {
                return stored;
            }
            SaveImage image = completed(stored.get());
            // It may have just been rotated away with its base, or been stored whole.
            return image.content().isIncomplete() ? readStored(key.path()) : Optional.of(image);
        };
    }

    /** A stored value together with its base, if it has one. Without that base it stays {@linkplain Content#isIncomplete incomplete}. */
    public SaveImage completed(SaveImage stored) throws IOException {
        Key named = stored.baseName().map(prefix::child).orElse(null);
        if (named == null) {
            return stored;
        }
        Optional<SaveImage> whole = onTopOf(named, stored);
        if (whole.isEmpty()) {
            // A fork gives its sides new keys, perhaps on a device that had not seen these changes.
            Optional<Long> id = SaveKey.parse(named).map(SaveKey::id);
            for (SaveKey key : keys()) {
                if (whole.isEmpty()
                        && id.equals(Optional.of(key.id()))
                        && !key.path().equals(named)) {
                    whole = onTopOf(key.path(), stored);
                }
            }
        }
        return whole.orElse(stored);
    }

    /** The same for bytes that were read from a key in any folder of autosaves. */
    public static SaveImage completed(BackendHandle backend, Key key, byte[] stored) throws IOException {
        return new AutosaveFolder(backend, SaveKey.folderOf(key))
                .completed(new SaveImage(stored, backend.codecs(), STAMP_PLACE));
    }

    private Optional<SaveImage> onTopOf(Key key, SaveImage changes) throws IOException {
        Optional<SaveImage> base = readStored(key).filter(found -> found.content() instanceof Content.Valid);
        try {
            return base.isEmpty()
                    ? base
                    : Optional.of(changes.onTopOf(
                            new DeltaFormat.Base(key.name(), base.get().plain()), backend.codecs(), STAMP_PLACE));
        } catch (UnreadableException e) {
            return Optional.empty();
        }
    }

    private record Replica(AutosaveFolder folder, List<StoredSave> saves, Map<SaveKey, StoredSave> byKey)
            implements SlotReplica {
        @Override
        public BackendHandle backend() {
            return folder.backend;
        }

        /** A damaged copy gives way to a readable one. */
        @Override
        public boolean holds(StoredSave save) {
            StoredSave own = byKey.get(save.key());
            return own != null && !(own.content().isDamaged() && save.isReadable());
        }

        @Override
        public boolean write(StoredSave save, byte[] bytes) throws IOException {
            backend().write(save.key().path(), bytes);
            return true;
        }

        @Override
        public void removeObsolete(Resolution own) throws IOException {
            // Newest first, so that no differences outlast their base.
            folder.delete(own.removable().stream()
                    .map(StoredSave::key)
                    .distinct()
                    .sorted(SaveKey.OLDEST_FIRST.reversed())
                    .collect(toImmutableList()));
            folder.report(own);
        }
    }
}
