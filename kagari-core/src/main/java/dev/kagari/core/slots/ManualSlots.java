package dev.kagari.core.slots;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.Write;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.SaveImage;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.Ids;
import dev.kagari.core.save.Lineage;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.save.StampSource;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.SaveSerializer;
import dev.kagari.core.storage.StorageWork;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The numbered slots, the quick slot and the named slots. A write or a delete replaces only a readable save that the player has been
 * shown, or one of its own ancestors. Even then it keeps a save that the new one does not descend from, for as long as there is room. Anything else becomes a fork first. Thread-safe.
 */
public final class ManualSlots {
    private final BackendHandle backend;
    private final Key folder;
    private final int count;
    private final boolean isSynced;
    private final SaveSerializer serializer;
    private final AutosaveFolder earlier;
    private final SlotRule earlierRule;
    private final StampSource stamps = new StampSource();

    /** Each slot as it was when the player last saw a readable save there. */
    private final Map<Slot, ManualSlotFile> shown = new HashMap<>();

    /** The slots that a failure kept the player from seeing. What they hold is no sign of another writer. */
    private final Set<Slot> outOfReach = new HashSet<>();

    /** {@code earlier} takes what is set aside, and is in the same store. */
    public ManualSlots(
            AutosaveFolder earlier,
            SlotRule earlierRule,
            Key folder,
            int count,
            boolean isSynced,
            SaveSerializer serializer) {
        this.earlier = earlier;
        this.earlierRule = earlierRule.orKeepAll();
        this.folder = folder;
        this.count = count;
        this.isSynced = isSynced;
        this.serializer = serializer;
        backend = earlier.backend();
    }

    public int count() {
        return count;
    }

    public Codecs codecs() {
        return backend.codecs();
    }

    public boolean has(Slot slot) {
        return slot.kind() == Slot.Kind.QUICK
                || slot.kind() == Slot.Kind.NAMED
                || (slot.kind() == Slot.Kind.MANUAL && slot.index() < count);
    }

    /** What the slots in use hold, in the order of a save page. {@code isShown} is whether the player will see it. */
    public synchronized Map<Slot, Content> list(boolean isShown) throws IOException {
        var contents = new LinkedHashMap<Slot, Content>();
        List<Key> listing = backend.list(folder);
        for (Slot slot :
                ManualSlotFile.slotsAmong(listing).stream().filter(this::has).collect(toImmutableList())) {
            try {
                read(slot, listing, isShown)
                        .ifPresent(save -> contents.put(SlotNames.shown(slot, save.content()), save.content()));
            } catch (IOException e) {
                contents.put(slot, Content.inaccessible(e));
                if (!shown.containsKey(slot)) {
                    outOfReach.add(slot);
                }
            }
        }
        return contents;
    }

    /** Of every stored save, even past the count. It changes nothing. */
    public List<Content> contents() throws IOException {
        var contents = new ArrayList<Content>();
        for (Slot slot : ManualSlotFile.slotsAmong(backend.list(folder))) {
            file(slot).read(List.of()).value().ifPresent(save -> contents.add(save.content()));
        }
        return contents;
    }

    /** Empty for an empty slot. */
    public synchronized Optional<SaveImage> read(Slot slot, boolean isShown) throws IOException {
        Optional<StoredSave> save =
                has(slot) ? read(SlotNames.stored(slot), safetyCopies(), isShown) : Optional.empty();
        return save.isEmpty() || save.get().isTombstone()
                ? Optional.empty()
                : save.get().source().read();
    }

    public void write(Slot slot, FullSave save) throws IOException {
        try {
            var named = new FullSave(save.envelope().inSlotNamed(slot.name()), save.body());
            write(slot, () -> serializer.serialize(named), named.envelope());
        } catch (IOException e) {
            if (save.envelope().moments() == 0 || !isFull(e)) {
                throw e;
            }
            write(slot, save.through(List.of(whole -> whole.withHistory(history -> history.keeping(0)))));
            backend.listeners()
                    .warn(
                            Warning.Kind.HISTORY_FAILED,
                            "There was no room for the undo history, so " + SlotNames.label(slot)
                                    + " was saved without it.");
        }
    }

    /** Stores a save that is already encoded, as it is. */
    public void write(Slot slot, byte[] plain, Envelope envelope) throws IOException {
        write(slot, () -> codecs().seal(StampFormat.strip(SaveFormat.withSlotName(plain, slot.name()))), envelope);
    }

    /** Stores the player's pick, and keeps the save that it replaces. */
    public synchronized void swap(Slot slot, byte[] plain, Envelope envelope) throws IOException {
        read(SlotNames.stored(slot), safetyCopies(), true);
        keepShown(SlotNames.stored(slot), SaveKey.Cause.PASSED_OVER);
        write(slot, plain, envelope);
    }

    /** Where others may have a copy it leaves a tombstone, since they must never conclude a delete from an absence. */
    public synchronized void delete(Slot given) throws IOException {
        Slot slot = SlotNames.stored(given);
        ManualSlotFile file;
        try {
            file = resolved(slot, safetyCopies());
        } catch (IOException unreadable) {
            if (isSynced || !backend.writesConditionally()) {
                throw unreadable;
            }
            // It is listed as out of reach, and the player must be able to get rid of it.
            file(slot).erase();
            return;
        }
        StoredSave held = file.value().filter(save -> !save.isTombstone()).orElse(null);
        if (held != null) {
            deleteValue(slot, file, held);
        }
        shown.remove(slot);
    }

    private void deleteValue(Slot slot, ManualSlotFile file, StoredSave held) throws IOException {
        // Deleting is the one way to replace what cannot be read.
        Stamp stamp = stampReplacing(held.isReadable() ? shownValue(slot, file) : Optional.of(held));
        StoredSave tombstone = StoredSave.tombstone(
                        SaveKey.manual(folder, slot, stamp.own().id()))
                .withStamp(stamp);
        try {
            put(slot, file, tombstone);
        } catch (IOException e) {
            if (!(isFull(e) || isSynced) || stamp.known().isEmpty() || !file.isSameRevisionAs(reread(slot))) {
                throw e;
            }
            // On a full disk, deleting is how the player makes room.
            file.erase();
            Log.bestEffort(
                    "No tombstone, so another device may send the save again",
                    () -> file.write(tombstone.withStamp(stamp.knowing(List.of(held.stamp()))), backend.tombstone()));
        }
    }

    /**
     * Takes in a save that was meant for a slot and that another program has put beside it. The rule says which has the
     * slot. The other is kept even if it is an ancestor, since it may be a backup that the player made by hand.
     */
    synchronized void takeIn(Slot slot, byte[] stored) throws IOException {
        StorageWork<ManualSlotFile> read = () -> new ManualSlotFile(backend, folder, slot, true).read(safetyCopies());
        StoredSave incoming = file(slot).parse(stored);
        StorageWork.On<StoredSave> fork = save -> {
            if (earlier.keep(
                    save.source().read().orElseThrow().stored(),
                    save.id(),
                    new SaveKey.Origin(slot, SaveKey.Cause.FORKED))) {
                backend.listeners().warnOfFork(slot);
            }
        };
        Content before = read.run().value().map(StoredSave::content).orElseGet(Content.Tombstone::new);
        if (before.isSameStateAs(incoming.content())) {
            return;
        }
        new SlotUpdate(file(slot).key(), fork, (to, save, held) -> {})
                .merge(() -> List.of(read.run()), List.of(incoming));
        if (read.run()
                .value()
                .filter(now -> now.content().isSameStateAs(incoming.content()))
                .isEmpty()) {
            earlier.keep(stored, incoming.id(), new SaveKey.Origin(slot, SaveKey.Cause.REPLACED));
        }
    }

    private void write(Slot slot, StorageWork<byte[]> encode, Envelope envelope) throws IOException {
        backend.reportingWrite(
                Write.Kind.MANUAL, backend.name(), encode, bytes -> replace(SlotNames.stored(slot), bytes, envelope));
    }

    private synchronized void replace(Slot slot, byte[] bytes, Envelope envelope) throws IOException {
        boolean hasKept = keepUnlessAncestor(slot, envelope.lineage());
        // A conditional write finds out by itself if the slot has changed, which spares most saves a read.
        ManualSlotFile file = backend.writesConditionally()
                ? shown.getOrDefault(slot, file(slot)).remembered()
                : reread(slot);
        Stamp stamp = stampReplacing(shownValue(slot, file));
        var key = SaveKey.manual(folder, slot, stamp.own().id());
        put(
                slot,
                file,
                new StoredSave(
                        key,
                        new Content.Valid(envelope),
                        stamp,
                        false,
                        () -> Optional.of(new SaveImage(bytes, codecs(), slot.toString()))));
        if (hasKept) {
            Log.bestEffort("An earlier save too many stays until the next", () -> earlier.dropSurplus(earlierRule));
        }
    }

    private void put(Slot slot, ManualSlotFile first, StoredSave chosen) throws IOException {
        var attempts = new ArrayDeque<ManualSlotFile>();
        new SlotUpdate(first.key(), save -> setAside(slot, save, attempts.getLast()), (to, save, before) -> {})
                .put(
                        () -> {
                            attempts.add(attempts.isEmpty() ? first : reread(slot));
                            return List.of(attempts.getLast());
                        },
                        chosen);
        remember(slot, attempts.getLast());
    }

    /** The value that the player was shown. One that was stored without a stamp has another when it is read back. */
    private Optional<StoredSave> shownValue(Slot slot, ManualSlotFile now) {
        return Optional.ofNullable(shown.get(slot))
                .filter(now::isSameRevisionAs)
                .flatMap(then -> now.value());
    }

    private Stamp stampReplacing(Optional<StoredSave> save) {
        return new Stamp(
                stamps.after(List.of()).own(),
                save.stream().map(old -> old.stamp().own()).collect(toImmutableList()));
    }

    /** Says whether it has added an earlier save. */
    private boolean keepUnlessAncestor(Slot slot, Lineage replacement) throws IOException {
        Lineage held = Optional.ofNullable(shown.get(slot))
                .flatMap(ManualSlotFile::value)
                .flatMap(save -> save.content().envelopeIfReadable())
                .map(Envelope::lineage)
                .orElse(null);
        if (held == null || replacement.includes(held)) {
            return false;
        }
        // A rescued game may lack choices that only its original holds, and that a later patch may yet make fit.
        boolean isOriginal = held.rescue() == replacement.playthrough();
        boolean isNew = keepShown(slot, isOriginal ? SaveKey.Cause.PASSED_OVER : SaveKey.Cause.REPLACED);
        if (isNew && isOriginal) {
            warnOfSetAside(slot, "the save from which this game was rescued");
        }
        return isNew;
    }

    /** Does nothing if the slot has changed since it was shown, since the write will then set that save aside. */
    private boolean keepShown(Slot slot, SaveKey.Cause cause) throws IOException {
        ManualSlotFile now = reread(slot);
        StoredSave save = shownValue(slot, now).orElse(null);
        return save != null
                && earlier.keep(
                        save.source().read().orElseThrow().stored(), save.id(), new SaveKey.Origin(slot, cause));
    }

    private void setAside(Slot slot, StoredSave save, ManualSlotFile file) throws IOException {
        boolean wasOutOfReach = outOfReach.contains(slot) && save.isReadable();
        if (keep(save, new SaveKey.Origin(slot, wasOutOfReach ? SaveKey.Cause.REPLACED : SaveKey.Cause.FORKED))) {
            warnOfSetAside(
                    slot,
                    wasOutOfReach
                            ? "a save that could not be read a while ago"
                            : save.isReadable()
                                    ? "a save from another device or another running copy of the game"
                                    : "a save that cannot be read");
        }
        if (file.holds(save)) {
            // Should the write now fail, the next one need not set the same save aside again.
            shown.put(slot, file.remembered());
        }
    }

    /** Devices that keep the same write give it the same ID. Without a stamp, equal bytes may be two writes. */
    private boolean keep(StoredSave save, SaveKey.Origin origin) throws IOException {
        return earlier.keep(
                save.source().read().orElseThrow().stored(), save.stamp().isImplied() ? Ids.next() : save.id(), origin);
    }

    private void warnOfSetAside(Slot slot, String what) {
        backend.listeners()
                .warn(
                        Warning.Kind.SET_ASIDE,
                        SlotNames.capitalLabel(slot) + " held " + what + ". It is kept among the earlier saves.");
    }

    private Optional<StoredSave> read(Slot slot, List<Key> listing, boolean isShown) throws IOException {
        ManualSlotFile file = resolved(slot, listing);
        if (isShown) {
            remember(slot, file);
        }
        return file.value();
    }

    /** The slot, once a race between its writers has been resolved. */
    private ManualSlotFile resolved(Slot slot, List<Key> listing) throws IOException {
        ManualSlotFile file = file(slot).read(listing);
        if (!file.hasLostWrites()) {
            return file;
        }
        StorageWork<ManualSlotFile> again = () -> new ManualSlotFile(backend, folder, slot, true).read(listing);
        new SlotUpdate(file.key(), save -> setAside(slot, save, file(slot)), (to, save, before) -> {})
                .merge(() -> List.of(again.run()), List.of());
        return again.run();
    }

    private void remember(Slot slot, ManualSlotFile file) {
        outOfReach.remove(slot);
        shown.compute(
                slot,
                (same, before) -> file.value().filter(StoredSave::isReadable).isPresent() ? file.remembered() : null);
    }

    private ManualSlotFile reread(Slot slot) throws IOException {
        return file(slot).readValue(safetyCopies());
    }

    private List<Key> safetyCopies() throws IOException {
        return backend.writesConditionally() ? List.of() : backend.list(folder);
    }

    private ManualSlotFile file(Slot slot) {
        return new ManualSlotFile(backend, folder, slot, isSynced);
    }

    private static boolean isFull(IOException failure) {
        return StorageException.kindOf(failure).equals(Optional.of(StorageException.Kind.FULL));
    }
}
