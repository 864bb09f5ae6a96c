package dev.kagari.core.sync;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Slot;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.Stored;
import dev.kagari.core.format.MetaFormat;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.player.MetaParts;
import dev.kagari.core.player.MetaStore;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.MergeableMeta;
import dev.kagari.core.slots.AutosaveFolder;
import dev.kagari.core.slots.ConflictedCopies;
import dev.kagari.core.slots.ManualSlotFile;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.slots.SlotUpdate;
import dev.kagari.core.slots.StoredSave;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.StorageWork;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies one player's saves into another store. It loses nothing in either, so it can be run again at any time. */
record PlayerCopy(BackendHandle from, PlayerKeys source, BackendHandle to, PlayerKeys target, CopyTally tally) {
    /** {@code which} picks among the conflicted copies, which no listing shows. */
    void copy(List<Key> keys, Predicate<Key> which) throws IOException {
        List<Key> held = to.list(target.prefix());
        var slots = new LinkedHashMap<Slot, Integer>();
        var meta = new ArrayList<Key>();
        for (Key key : keys) {
            Optional<Slot> slot = ManualSlotFile.slotOf(key).filter(any -> key.isUnder(source.manual()));
            if (slot.isPresent()) {
                slots.merge(slot.get(), 1, Integer::sum);
            } else if (key.isUnder(source.meta())) {
                meta.add(key);
            } else {
                tally.add(copyImmutable(key), 1);
            }
        }
        for (var slot : slots.entrySet()) {
            tally.add(copySlot(slot.getKey(), keys, held), slot.getValue());
        }
        copyConflicted(keys, which);
        tally.add(copyMeta(meta, which, held), meta.size());
    }

    /** A launch would have taken them in. The source must not change, so they become earlier saves in the target. */
    private void copyConflicted(List<Key> keys, Predicate<Key> which) throws IOException {
        List<AutosaveFolder> folders = SaveKey.among(keys).stream()
                .map(key -> new AutosaveFolder(from, SaveKey.folderOf(key.path())))
                .distinct()
                .collect(toImmutableList());
        for (ConflictedCopies.Copy copy : ConflictedCopies.find(from, source.manual(), folders)) {
            SaveImage image = copy.image();
            SaveKey.Origin origin = copy.slotsInName()
                    .findFirst()
                    .map(slot -> new SaveKey.Origin(slot, SaveKey.Cause.FORKED))
                    .orElse(null);
            if (which.test(copy.key())
                    && image.content() instanceof Content.Valid
                    && new AutosaveFolder(to, target.automatic(1))
                            .keep(
                                    recoded(copy.key(), image.stored(), null),
                                    image.stamp().own().id(),
                                    origin)) {
                tally.setAside();
            }
        }
    }

    /** For a key that only ever holds one thing, or its tombstone. An autosave joins the target's rotation so. */
    private boolean copyImmutable(Key key) throws IOException {
        byte[] bytes = read(key);
        boolean isAutosave = SaveKey.parse(key).isPresent();
        byte[] recoded = recoded(key, bytes, isAutosave ? AutosaveFolder.STAMP_PLACE : null);
        var goal = new Key(
                target.prefix() + key.path().substring(source.prefix().path().length()));
        if (isAutosave && AutosaveFolder.completed(from, key, bytes).content().isIncomplete()) {
            tally.unreadable(key);
        }
        Optional<Stored> there = to.read(goal);
        boolean isMissing = there.isEmpty() || (isDamaged(there.get().bytes(), to) && !isDamaged(bytes, from));
        if (isMissing) {
            to.write(goal, recoded);
        }
        return isMissing;
    }

    private boolean copySlot(Slot slot, List<Key> keys, List<Key> held) throws IOException {
        Supplier<ManualSlotFile> goal = () -> new ManualSlotFile(to, target.manual(), slot, true);
        ManualSlotFile original = new ManualSlotFile(from, source.manual(), slot, true).read(keys);
        var incoming = new ArrayList<StoredSave>();
        for (StoredSave save : original.saves()) {
            incoming.add(goal.get()
                    .parse(recoded(
                            original.key(), save.source().read().orElseThrow().stored(), slot.toString())));
        }
        if (incoming.isEmpty()) {
            throw changed(original.key());
        }
        var anyWritten = new AtomicBoolean();
        StorageWork.On<StoredSave> setAside = save -> {
            byte[] bytes = save.source().read().orElseThrow().stored();
            if (new AutosaveFolder(to, target.automatic(1))
                    .keep(bytes, save.id(), new SaveKey.Origin(slot, SaveKey.Cause.FORKED))) {
                tally.setAside();
                anyWritten.set(true);
            }
        };
        if (new SlotUpdate(goal.get().key(), setAside, (store, save, before) -> anyWritten.set(true))
                .merge(() -> List.of(goal.get().read(held)), incoming)
                .isPresent()) {
            throw new IOException(String.format(
                    "%s holds different saves in \"%s\" and \"%s\", and one needs a newer game or another key. Copy with that game and its wiring.",
                    goal.get().key(), from.name(), to.name()));
        }
        return anyWritten.get();
    }

    private boolean copyMeta(List<Key> keys, Predicate<Key> which, List<Key> held) throws IOException {
        var incoming = new MergeableMeta();
        MetaStore.conflictedCopies(from, source.meta()).forEach((key, copy) -> {
            if (which.test(key)) {
                incoming.merge(copy);
            }
        });
        boolean anyWritten = false;
        for (Key key : keys) {
            byte[] bytes = read(key);
            if (!merge(incoming, bytes, from)) {
                tally.unreadable(key);
                Key kept = MetaStore.keptAs(target.meta(), bytes);
                anyWritten |= !held.contains(kept);
                to.write(kept, bytes);
            }
        }
        var there = new MergeableMeta();
        for (Key key : held.stream().filter(key -> key.isUnder(target.meta())).collect(toImmutableList())) {
            to.read(key).ifPresent(stored -> merge(there, stored.bytes(), to));
        }
        if (there.includes(incoming)) {
            return anyWritten;
        }
        MetaParts.replace(to, target.meta(), to.codecs().seal(MetaFormat.encode(incoming)), new HashSet<>());
        return true;
    }

    private static boolean merge(MergeableMeta meta, byte[] stored, BackendHandle backend) {
        try {
            meta.merge(MetaFormat.decode(backend.codecs().open(stored)));
            return true;
        } catch (UnreadableException e) {
            return false;
        }
    }

    /** Through the target's codecs in place of the source's, as the same write. */
    private byte[] recoded(Key key, byte[] stored, @Nullable String place) throws IOException {
        try {
            byte[] plain = from.codecs().open(stored);
            SaveFormat.check(plain);
            byte[] sealed = to.codecs().seal(plain);
            return place == null || Arrays.equals(sealed, stored)
                    ? sealed
                    : StampFormat.write(sealed, place, new SaveImage(stored, from.codecs(), place).stamp());
        } catch (UnreadableException e) {
            tally.unreadable(key);
            return stored;
        }
    }

    private static boolean isDamaged(byte[] stored, BackendHandle backend) {
        try {
            SaveFormat.check(backend.codecs().open(stored));
            return false;
        } catch (UnreadableException e) {
            return e.isDamage();
        }
    }

    private byte[] read(Key key) throws IOException {
        return from.read(key).orElseThrow(() -> changed(key)).bytes();
    }

    private static IOException changed(Key key) {
        return new StorageException(
                StorageException.Kind.CONFLICT, key + " changed while it was copied. Close the game.");
    }
}
