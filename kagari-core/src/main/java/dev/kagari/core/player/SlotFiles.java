package dev.kagari.core.player;

import dev.kagari.api.Slot;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.save.StampSource;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Contention;
import dev.kagari.core.storage.TaskRunner;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The stored values of the manual slots. They carry stamps where another writer could otherwise replace one unseen: in a
 * synced store, in one whose conditional writes are not atomic, and in a slot that a synced device has written.
 */
final class SlotFiles {
    /** Keeps a save that lost a race. */
    @FunctionalInterface
    interface Aside {
        void keep(Slot slot, byte[] stored, long id) throws IOException;
    }

    private final BackendHandle depot;
    private final Key folder;
    private final Aside aside;
    private final StampSource stamper = new StampSource();
    private final Set<Slot> foundStamped = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Boolean atomic;

    SlotFiles(BackendHandle depot, Key folder, Aside aside) {
        this.depot = depot;
        this.folder = folder;
        this.aside = aside;
    }

    boolean isStamped(Slot slot) throws IOException {
        return depot.isSynced() || foundStamped.contains(slot) || !isAtomic();
    }

    private boolean isAtomic() throws IOException {
        Boolean known = atomic;
        if (known == null) {
            known = atomic = depot.writesConditionally();
        }
        return known;
    }

    List<Key> listing() throws IOException {
        return depot.list(folder);
    }

    Optional<Stored> read(Slot slot) throws IOException {
        return read(slot, isAtomic() ? List.of() : listing());
    }

    Optional<Stored> read(Slot slot, List<Key> listing) throws IOException {
        Optional<Stored> stored = afterAnyRace(slot, listing);
        if (!isStamped(slot)
                && stored.filter(found -> StampFormat.isIn(found.bytes())).isPresent()) {
            foundStamped.add(slot);
        }
        return stored;
    }

    private Optional<Stored> afterAnyRace(Slot slot, List<Key> listing) throws IOException {
        SlotCell cell = cell(slot);
        if (listing.isEmpty() || cell.twinsAmong(listing).isEmpty()) {
            return depot.read(cell.key());
        }
        for (int attempt = 0; attempt < Contention.ATTEMPTS; attempt++) {
            SlotCell.Look look = cell.look(listing);
            Optional<SlotMerge> merge = look.rivals().isEmpty() ? Optional.empty() : SlotMerge.of(look.versions());
            if (merge.isEmpty()) {
                return look.stored();
            }
            for (Version loser : merge.get().losers()) {
                aside.keep(slot, loser.bytes(), loser.stamp().own().id());
            }
            if (cell.settle(look, merge.get().winner())) {
                return depot.read(cell.key());
            }
        }
        throw Contention.at(cell.key());
    }

    WriteResult write(Slot slot, byte[] bytes, Revision expected) throws IOException {
        SlotCell cell = cell(slot);
        if (!isStamped(slot)) {
            return depot.write(cell.key(), bytes, expected);
        }
        SlotCell.Look look = cell.look(List.of());
        if (!look.revision().equals(expected)) {
            return new WriteResult.Conflict();
        }
        Stamp stamp = stamper.after(look.main().map(Version::stamp).stream().toList());
        WriteResult result = cell.put(bytes, stamp, expected);
        try {
            if (isAtomic()) {
                return result;
            } else if (result instanceof WriteResult.Written) {
                cell.dropTwins(cell.twinsAmong(listing()), stamp);
            } else {
                depot.delete(cell.twinOf(stamp.own()));
            }
        } catch (IOException e) {
            TaskRunner.LOG.log(System.Logger.Level.DEBUG, "A twin stays until the slot is next written", e);
        }
        return result;
    }

    /** Leaves no word of it for other writers. */
    void remove(Slot slot) throws IOException {
        SlotCell cell = cell(slot);
        if (!isAtomic()) {
            SlotCell.Look look = cell.look(listing());
            for (var twin : look.twins().entrySet()) {
                if (look.main()
                        .filter(main -> main.stamp().covers(twin.getValue()))
                        .isPresent()) {
                    depot.delete(twin.getKey());
                }
            }
        }
        depot.delete(cell.key());
    }

    /** Puts a tombstone where a value has just been removed, if there is now room. */
    void bury(Slot slot, byte[] tombstone, Stored removed) {
        try {
            Stamp stamp = stamper.after(List.of(StampFormat.read(removed.bytes(), slot.toString())));
            cell(slot).put(tombstone, stamp, Revision.ABSENT);
        } catch (IOException e) {
            TaskRunner.LOG.log(System.Logger.Level.DEBUG, "No tombstone, so another device may send the save again", e);
        }
    }

    SlotCell cell(Slot slot) {
        return new SlotCell(depot, folder, slot);
    }
}
