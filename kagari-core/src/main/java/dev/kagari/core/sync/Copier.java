package dev.kagari.core.sync;

import dev.kagari.api.Slot;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.Stored;
import dev.kagari.core.format.MetaFormat;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.pipeline.Label;
import dev.kagari.core.pipeline.Shelf;
import dev.kagari.core.player.MetaParts;
import dev.kagari.core.player.MetaStore;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.player.SlotCell;
import dev.kagari.core.player.SlotMerge;
import dev.kagari.core.player.Version;
import dev.kagari.core.save.MergeableMeta;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Content;
import dev.kagari.core.storage.Contention;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies one player's saves into another store. It loses nothing in either, so it can be run again at any time. */
final class Copier {
    private final BackendHandle from;
    private final PlayerKeys source;
    private final BackendHandle to;
    private final PlayerKeys target;
    private final CopyTally tally;

    Copier(BackendHandle from, PlayerKeys source, BackendHandle to, PlayerKeys target, CopyTally tally) {
        this.from = from;
        this.source = source;
        this.to = to;
        this.target = target;
        this.tally = tally;
    }

    void copy(List<Key> keys) throws IOException {
        List<Key> held = to.list(target.prefix());
        var slots = new LinkedHashMap<Slot, Integer>();
        var meta = new ArrayList<Key>();
        for (Key key : keys) {
            Optional<Slot> slot = SlotCell.slotOf(key).filter(any -> key.isUnder(source.manual()));
            if (slot.isPresent()) {
                slots.merge(slot.get(), 1, Integer::sum);
            } else if (key.isUnder(source.meta())) {
                meta.add(key);
            } else {
                copyFixed(key);
            }
        }
        for (var slot : slots.entrySet()) {
            tally.add(copySlot(slot.getKey(), keys, held), slot.getValue());
        }
        tally.add(copyMeta(meta, held), meta.size());
    }

    /** For a key that only ever holds one thing, or its tombstone. */
    private void copyFixed(Key key) throws IOException {
        Optional<Stored> stored = from.read(key);
        if (stored.isEmpty()) {
            throw changed(key);
        }
        byte[] bytes = stored.get().bytes();
        Optional<Label> label = Label.parse(key);
        byte[] recoded = recoded(key, bytes, label.isPresent() ? LocalHalf.AUTOSAVES : null);
        Key renamed = label.map(old ->
                        old.identified(bytes, Content.of(stored, from.codecs())).key())
                .orElse(key);
        Key goal = inTarget(renamed);
        Optional<Stored> there = to.read(goal);
        boolean isMissing = there.isEmpty() || (isDamaged(there.get().bytes(), to) && !isDamaged(bytes, from));
        if (isMissing) {
            to.write(goal, recoded);
            verify(goal, recoded);
        }
        tally.add(isMissing, 1);
    }

    private boolean copySlot(Slot slot, List<Key> keys, List<Key> held) throws IOException {
        var brought = new ArrayList<Version>();
        var original = new SlotCell(from, source.manual(), slot);
        for (Version version : original.look(keys).versions()) {
            byte[] bytes = recoded(original.key(), version.bytes(), slot.toString());
            brought.add(Version.of(new Stored(bytes, Revision.ABSENT), slot, to.codecs()));
        }
        var cell = new SlotCell(to, target.manual(), slot);
        for (int attempt = 0; attempt < Contention.ATTEMPTS && !brought.isEmpty(); attempt++) {
            SlotCell.Look look = cell.look(held);
            SlotMerge merge = SlotMerge.of(Stream.concat(look.versions().stream(), brought.stream())
                            .toList())
                    .orElseThrow(() -> new IOException(
                            "%s holds different saves in \"%s\" and \"%s\", and one needs a newer game or another key. Copy with that game and its wiring."
                                    .formatted(cell.key(), from.name(), to.name())));
            boolean anyWritten = !look.holds(merge.winner());
            for (Version loser : merge.losers()) {
                anyWritten |= setAside(slot, loser);
            }
            if (cell.settle(look, merge.winner())) {
                if (!cell.look(List.of())
                        .main()
                        .filter(main ->
                                main.stamp().covers(merge.winner().stamp().own()))
                        .isPresent()) {
                    throw notAsWritten(cell.key());
                }
                return anyWritten;
            }
        }
        throw changed(original.key());
    }

    private boolean setAside(Slot slot, Version loser) throws IOException {
        boolean isNew = new Shelf(to, target.automatic(1))
                .pin(loser.bytes(), loser.stamp().own().id(), new Label.Origin(slot, true));
        if (isNew) {
            tally.setAside();
        }
        return isNew;
    }

    private boolean copyMeta(List<Key> keys, List<Key> held) throws IOException {
        var brought = new MergeableMeta();
        boolean anyWritten = false;
        for (Key key : keys) {
            byte[] bytes = from.read(key).orElseThrow(() -> changed(key)).bytes();
            if (!merge(brought, bytes, from)) {
                tally.unreadable(key);
                Key kept = MetaStore.keptAs(target.meta(), bytes);
                anyWritten |= !held.contains(kept);
                to.write(kept, bytes);
                verify(kept, bytes);
            }
        }
        var there = new MergeableMeta();
        for (Key key : held.stream().filter(key -> key.isUnder(target.meta())).toList()) {
            to.read(key).ifPresent(stored -> merge(there, stored.bytes(), to));
        }
        if (there.includes(brought)) {
            return anyWritten;
        }
        byte[] sealed = to.codecs().seal(MetaFormat.encode(brought));
        verify(MetaParts.replace(to, target.meta(), sealed, new HashSet<>()), sealed);
        return true;
    }

    private static boolean merge(MergeableMeta ledger, byte[] stored, BackendHandle depot) {
        try {
            ledger.merge(MetaFormat.decode(depot.codecs().open(stored)));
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
            if (place == null || Arrays.equals(sealed, stored)) {
                return sealed;
            }
            return StampFormat.write(sealed, place, StampFormat.read(stored, place));
        } catch (UnreadableException e) {
            tally.unreadable(key);
            return stored;
        }
    }

    private static boolean isDamaged(byte[] stored, BackendHandle depot) {
        try {
            SaveFormat.check(depot.codecs().open(stored));
            return false;
        } catch (UnreadableException e) {
            return e.isDamage();
        }
    }

    private void verify(Key key, byte[] written) throws IOException {
        if (to.read(key)
                .filter(stored -> Arrays.equals(stored.bytes(), written))
                .isEmpty()) {
            throw notAsWritten(key);
        }
    }

    private Key inTarget(Key key) {
        return new Key(
                target.prefix() + key.path().substring(source.prefix().path().length()));
    }

    private IOException notAsWritten(Key key) {
        return new IOException(
                "\"%s\" does not give back %s as it was written. Check that store.".formatted(to.name(), key));
    }

    private static IOException changed(Key key) {
        return new StorageException(
                StorageException.Kind.CONFLICT, key + " changed while it was copied. Close the game.");
    }
}
