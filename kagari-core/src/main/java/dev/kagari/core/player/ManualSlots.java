package dev.kagari.core.player;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.Write;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.pipeline.Autosaves;
import dev.kagari.core.pipeline.Label;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Ids;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Content;
import dev.kagari.core.storage.Contention;
import dev.kagari.core.storage.SaveSerializer;
import dev.kagari.core.storage.TaskRunner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The numbered slots and the quick slot. A write replaces only a sound save that this process has seen, or one of its
 * own ancestors. Anything else is set aside first. Thread-safe.
 */
public final class ManualSlots {
    private static final String OTHERS = "a save from another device or another running copy of the game";

    private final BackendHandle depot;
    private final Key prefix;
    private final SlotFiles files;
    private final int count;
    private final SaveSerializer packer;
    private final Autosaves autosaves;
    private final TaskRunner crew;
    private final Map<Slot, Revision> seen = new HashMap<>();
    private final Map<Slot, Lineage> lineages = new HashMap<>();

    public ManualSlots(
            BackendHandle depot,
            PlayerKeys namespace,
            int count,
            SaveSerializer packer,
            Autosaves autosaves,
            TaskRunner crew) {
        this.depot = depot;
        this.prefix = namespace.manual();
        this.count = count;
        this.packer = packer;
        this.autosaves = autosaves;
        this.crew = crew;
        files = new SlotFiles(
                depot, prefix, (slot, stored, id) -> setAside(new Label.Origin(slot, true), stored, id, OTHERS));
    }

    int count() {
        return count;
    }

    Codecs codecs() {
        return depot.codecs();
    }

    boolean has(Slot slot) {
        return slot.kind() == Slot.Kind.QUICK || (slot.kind() == Slot.Kind.MANUAL && slot.index() < count);
    }

    List<SlotEntry> list() throws IOException {
        return look(true).entrySet().stream()
                .flatMap(slot -> slot.getValue().listedAs(slot.getKey()).stream())
                .toList();
    }

    /** In the order of a save page. Only a save that has been shown may be replaced without being set aside. */
    synchronized Map<Slot, Content> look(boolean isShown) throws IOException {
        var contents = new LinkedHashMap<Slot, Content>();
        List<Key> listing = files.listing();
        for (Slot slot :
                SlotCell.slotsAmong(listing.stream()).stream().filter(this::has).toList()) {
            try {
                Optional<Stored> stored = files.read(slot, listing);
                contents.put(slot, isShown ? note(slot, stored) : Content.of(stored, codecs()));
            } catch (IOException e) {
                contents.put(slot, Content.inaccessible(e));
            }
        }
        return contents;
    }

    /** What one slot holds, without taking the player to have seen it. */
    synchronized Content glance(Slot slot) throws IOException {
        return has(slot) ? Content.of(files.read(slot), codecs()) : new Content.Gone();
    }

    /** Of every stored save, without taking the player to have seen it. */
    List<Content> contents() throws IOException {
        var contents = new ArrayList<Content>();
        for (Slot slot : SlotCell.slotsAmong(files.listing().stream())) {
            contents.add(Content.of(files.read(slot, List.of()), codecs()));
        }
        return contents;
    }

    synchronized boolean isEmpty(Slot slot) throws IOException {
        return note(slot, files.read(slot)) instanceof Content.Gone;
    }

    synchronized Optional<byte[]> read(Slot slot) throws IOException, UnreadableException {
        Optional<Stored> stored = files.read(slot);
        return note(slot, stored) instanceof Content.Gone
                ? Optional.empty()
                : Optional.of(codecs().open(stored.orElseThrow().bytes()));
    }

    void write(Slot slot, FullSave save) throws IOException {
        write(slot, () -> packer.pack(save), save.envelope().lineage());
    }

    /** Stores a save that is already encoded, as it is. */
    void write(Slot slot, byte[] plain, Lineage lineage) throws IOException {
        write(slot, () -> codecs().seal(StampFormat.strip(plain)), lineage);
    }

    /** Stores the player's pick, and keeps the save that it replaces. */
    synchronized void swap(Slot slot, byte[] plain, Lineage lineage) throws IOException {
        Optional<Stored> current = files.read(slot);
        if (note(slot, current) instanceof Content.Sound) {
            autosaves.setAside(
                    current.orElseThrow().bytes(), idOf(slot, current.orElseThrow()), new Label.Origin(slot, false));
        }
        write(slot, plain, lineage);
    }

    synchronized void delete(Slot slot) throws IOException {
        if (files.isStamped(slot)) {
            leaveTombstone(slot);
        } else {
            files.remove(slot);
        }
        seen.remove(slot);
    }

    /** It tells other devices which save was deleted, since they must never conclude that from its absence. */
    private void leaveTombstone(Slot slot) throws IOException {
        byte[] tombstone = codecs().seal(SaveFormat.tombstone());
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            Optional<Stored> current = files.read(slot);
            Content content = Content.of(current, codecs());
            if (content instanceof Content.Gone) {
                return;
            }
            Revision revision = current.orElseThrow().revision();
            if (content instanceof Content.Sound && !revision.equals(seen.get(slot))) {
                setAside(slot, current.orElseThrow(), OTHERS);
            }
            try {
                if (files.write(slot, tombstone, revision) instanceof WriteResult.Written) {
                    return;
                }
            } catch (IOException e) {
                if (!depot.isSynced() && !StorageException.kindOf(e).equals(Optional.of(StorageException.Kind.FULL))) {
                    throw e;
                }
                // On a full disk, deleting is how the player makes room.
                files.remove(slot);
                files.bury(slot, tombstone, current.orElseThrow());
                return;
            }
        }
        throw Contention.at(prefix);
    }

    private void write(Slot slot, TaskRunner.Encoding encoding, Lineage lineage) throws IOException {
        crew.write(Write.Kind.MANUAL, depot.name(), encoding, bytes -> replace(slot, bytes, lineage));
    }

    private synchronized void replace(Slot slot, byte[] bytes, Lineage lineage) throws IOException {
        keepIfOriginal(slot, lineage);
        Revision expected = seen.getOrDefault(slot, Revision.ABSENT);
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            if (files.write(slot, bytes, expected) instanceof WriteResult.Written written) {
                seen.put(slot, written.revision());
                lineages.put(slot, lineage);
                return;
            }
            Optional<Stored> unexpected = files.read(slot);
            expected = unexpected.map(Stored::revision).orElse(Revision.ABSENT);
            Content content = Content.of(unexpected, codecs());
            if (content instanceof Content.Unreadable) {
                setAside(slot, unexpected.orElseThrow(), "a save that cannot be read");
            } else if (content instanceof Content.Sound sound
                    && !lineage.includes(sound.envelope().lineage())) {
                setAside(slot, unexpected.orElseThrow(), OTHERS);
            }
        }
        throw Contention.at(files.cell(slot).key());
    }

    /** A rescued game may lack choices that only its original holds, and that a later patch may yet make fit. */
    private void keepIfOriginal(Slot slot, Lineage replacement) throws IOException {
        Lineage held = lineages.get(slot);
        if (held != null && held.rescue() == replacement.playthrough()) {
            Optional<Stored> current = files.read(slot);
            if (current.isPresent() && current.get().revision().equals(seen.get(slot))) {
                setAside(
                        new Label.Origin(slot, false),
                        current.get().bytes(),
                        idOf(slot, current.get()),
                        "the save from which this game was rescued");
            }
            lineages.remove(slot);
        }
    }

    private void setAside(Slot slot, Stored stored, String what) throws IOException {
        setAside(new Label.Origin(slot, true), stored.bytes(), idOf(slot, stored), what);
        // Should the write now fail, the next one need not set the same save aside again.
        seen.put(slot, stored.revision());
    }

    private void setAside(Label.Origin origin, byte[] stored, long id, String what) throws IOException {
        if (autosaves.setAside(stored, id, origin)) {
            crew.warn(
                    Warning.Kind.SET_ASIDE,
                    "Slot " + origin.slot() + " held " + what + ". It is kept among the earlier saves.");
        }
    }

    /** Devices that set aside the same write give it the same ID. Without a stamp, equal bytes may be two writes. */
    private static long idOf(Slot slot, Stored stored) {
        Stamp stamp = StampFormat.read(stored.bytes(), slot.toString());
        return stamp.isImplied() ? Ids.next() : stamp.own().id();
    }

    private Content note(Slot slot, Optional<Stored> stored) {
        Content content = Content.of(stored, codecs());
        if (content instanceof Content.Sound sound) {
            seen.put(slot, stored.orElseThrow().revision());
            lineages.put(slot, sound.envelope().lineage());
        } else {
            seen.remove(slot);
        }
        return content;
    }
}
