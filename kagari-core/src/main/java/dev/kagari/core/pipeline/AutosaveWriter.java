package dev.kagari.core.pipeline;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.save.Ids;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.save.StampSource;
import dev.kagari.core.slots.AutosaveFolder;
import dev.kagari.core.slots.Resolution;
import dev.kagari.core.slots.SaveKey;
import dev.kagari.core.slots.SlotRule;
import dev.kagari.core.slots.StoredSave;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.SaveSerializer;
import dev.kagari.core.util.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/** Makes this launch's changes to one folder of autosaves. One thread at a time may write. */
final class AutosaveWriter {
    private static final int LARGEST_GAP = 100_000;

    private final AutosaveFolder folder;
    private final SlotRule rule;
    private final boolean isSynced;
    private final AutosaveBase base;

    private final StampSource stamps = new StampSource();

    // Only to spare each autosave a read of every file. Nothing is deleted on its word alone.
    private final Map<SaveKey, StoredSave> known = new HashMap<>();

    /** Knows of every autosave that the player has been shown. */
    private volatile Stamp shown = stamps.after(List.of());

    AutosaveWriter(AutosaveFolder folder, SlotRule rule, boolean isSynced) {
        this.isSynced = isSynced;
        this.folder = folder;
        base = new AutosaveBase(folder);
        this.rule = rule;
    }

    /** An autosave that arrives later is a fork, if the player goes on without having looked again. */
    synchronized void markShown(List<StoredSave> oldestFirst) {
        List<Stamp> theirs = Lists.reverse(oldestFirst).stream()
                // One that is incomplete becomes a fork if its base arrives.
                .filter(save -> save.is(SaveKey.Kind.AUTO) && !save.content().isIncomplete())
                .map(StoredSave::stamp)
                .collect(toImmutableList());
        shown = stamps.after(Lists.concat(theirs, List.of(shown)));
    }

    EncodedAutosave encode(PendingAutosave save, SaveSerializer serializer) throws IOException {
        return save.isDeleted()
                ? new EncodedAutosave(folder.backend().tombstone(), null, false)
                : base.encode(save.save(), serializer.encode(save.save()));
    }

    /**
     * Stores an autosave or its tombstone, and only then removes what it replaces.
     *
     * @param numberAbove gives the save's number, from the highest that the folder holds
     */
    void add(PendingAutosave save, EncodedAutosave ready, LongUnaryOperator numberAbove) throws IOException {
        var keys = new ArrayList<>(folder.keys());
        if (!isSynced && !known.keySet().containsAll(keys)) {
            // Writers of one folder follow each other, so that only saves from a folder merged into it make a fork.
            List<StoredSave> found = folder.readResolved();
            markShown(found);
            found.stream()
                    .filter(other -> !other.content().isInaccessible())
                    .forEach(other -> known.put(other.key(), other));
            keys.clear();
            keys.addAll(folder.keys());
        }
        // A write may have landed and still have been reported as failed.
        Optional<SaveKey> landed = keys.stream()
                .filter(other -> other.is(SaveKey.Kind.AUTO, save.id()))
                .findFirst();
        SaveKey key = landed.orElseGet(() -> keyOf(save.id(), numberAbove.applyAsLong(SaveKey.highest(keys.stream()))));
        List<SaveKey> bases = base.keptAmong(keys);
        if (ready.isChanges() && landed.isEmpty() && !bases.isEmpty()) {
            key = key.buildingOn(bases);
            write(key, ready.bytes());
            base.wroteChanges(key);
        } else {
            write(key, ready.whole(folder.backend().codecs()));
            base.wroteWhole(key, ready.possibleBase());
        }
        if (!keys.contains(key)) {
            keys.add(key);
        }
        StoredSave written = StoredSave.unread(key, save.content(), Optional::empty);
        known.put(key, written);
        Log.bestEffort(
                "An old autosave stays until the next one, and listings pass over it",
                () -> removeObsolete(keys, written));
        if (save.isDeleted()) {
            known.remove(key);
        }
    }

    /** Whether the last autosave that was stored holds only its changes. Any thread may ask. */
    boolean endsInChanges() {
        return base.endsInChanges();
    }

    void makeLastWhole(String branch) throws IOException {
        base.makeLastWhole(branch);
    }

    /** Removes a save, and what it had replaced but for a crash, which would otherwise come into view. */
    void delete(long id) throws IOException {
        known.clear();
        base.noteDeleted(id);
        List<StoredSave> saves = folder.read();
        Resolution before = rule.classify(saves).keepingDropped();
        for (StoredSave save : saves) {
            if (save.key().keeps(id) && save.isReadable()) {
                // It may build on the save that is to go, so it is stored whole.
                Optional<SaveImage> whole = save.source().read();
                if (whole.isPresent()) {
                    folder.backend().write(save.key().path(), whole.get().stored());
                }
            }
        }
        for (StoredSave save : saves) {
            if (save.id() == id && !save.isTombstone()) {
                // A folder that takes no autosaves in this launch may take them in another.
                if (rule.keep() > 0) {
                    folder.holding(saves).removeObsolete(before);
                }
                if (!before.current().contains(save) || !leaveTombstone(save.key())) {
                    folder.delete(List.of(save.key()));
                }
                if (rule.keep() > 0) {
                    removeBasesOf(save, before);
                }
            }
        }
    }

    /** They would otherwise come into view as earlier saves. */
    private void removeBasesOf(StoredSave deleted, Resolution before) throws IOException {
        folder.delete(before.without(deleted.id()).removable().stream()
                .map(StoredSave::key)
                .filter(key -> deleted.key().keeps(key.id()))
                .collect(toImmutableList()));
    }

    /** Stores an autosave again, as the newest. */
    void moveToTop(byte[] bytes, long id, long above) throws IOException {
        List<SaveKey> keys = folder.keys();
        // Another device may be renumbering this very save, and a key must never hold two different stamps.
        long gap = 2L + Math.floorMod(Ids.next(), LARGEST_GAP);
        write(keyOf(id, Math.max(above, SaveKey.highest(keys.stream())) + gap), bytes);
        if (keys.stream().noneMatch(key -> key.keeps(id))) {
            folder.delete(
                    keys.stream().filter(key -> key.is(SaveKey.Kind.AUTO, id)).collect(toImmutableList()));
        }
    }

    SaveKey keyOf(long id, long number) {
        return SaveKey.of(folder.prefix(), SaveKey.Kind.AUTO, number, id, null);
    }

    /** Stores a copy from another branch. Only one that is the newest here may claim to know of the others. */
    void writeCopy(SaveKey key, byte[] bytes, List<StoredSave> held) throws IOException {
        if (key.kind() == SaveKey.Kind.AUTO
                && held.stream()
                        .noneMatch(
                                save -> save.is(SaveKey.Kind.AUTO) && save.key().number() > key.number())) {
            markShown(held);
            write(key, bytes);
        } else {
            folder.backend().write(key.path(), bytes);
        }
    }

    private void write(SaveKey key, byte[] bytes) throws IOException {
        folder.backend()
                .write(
                        key.path(),
                        key.kind() == SaveKey.Kind.AUTO
                                ? StampFormat.write(bytes, AutosaveFolder.STAMP_PLACE, stamps.after(List.of(shown)))
                                : bytes);
    }

    /** It holds the autosave's place, so that no earlier save slides in among the newest. */
    private boolean leaveTombstone(SaveKey key) {
        try {
            write(key, folder.backend().tombstone());
            return true;
        } catch (IOException e) {
            // On a full disk, deleting is how the player makes room.
            return false;
        }
    }

    private void removeObsolete(List<SaveKey> keys, StoredSave written) throws IOException {
        List<StoredSave> saves = read(keys);
        Resolution resolution = rule.classify(saves);
        if (!areStillContinuedBy(written, withoutSpare(resolution).removable())) {
            known.clear();
            known.put(written.key(), written);
            saves = read(keys);
            resolution = rule.classify(saves);
        }
        folder.holding(saves).removeObsolete(withoutSpare(resolution));
    }

    private Resolution withoutSpare(Resolution all) {
        return new Resolution(
                all.current(),
                all.kept(),
                all.deletions(),
                all.obsolete().stream()
                        .filter(save -> !base.isSpare(save.key()))
                        .collect(toImmutableList()),
                all.dropped());
    }

    private boolean areStillContinuedBy(StoredSave written, List<StoredSave> obsolete) {
        try {
            for (StoredSave save : obsolete) {
                if (folder.readStored(save.key().path())
                        .filter(now ->
                                !written.content().continues(now.content().ifComplete()))
                        .isPresent()) {
                    return false;
                }
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private List<StoredSave> read(List<SaveKey> keys) throws IOException {
        List<StoredSave> saves = folder.read(keys, known);
        // What could not be read this time may be readable the next.
        known.values().removeIf(save -> save.content().isInaccessible());
        known.replaceAll((key, save) -> save.withSource(Optional::empty));
        return saves;
    }
}
