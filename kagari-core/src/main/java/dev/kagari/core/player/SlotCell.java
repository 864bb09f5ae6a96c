package dev.kagari.core.player;

import dev.kagari.api.Slot;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.core.format.StampFormat;
import dev.kagari.core.save.Stamp;
import dev.kagari.core.storage.BackendHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One manual slot in one store, as writers that keep stamps use it.
 *
 * <p>Where a conditional write is not atomic, a rival's write can land on top of one that it never saw. So each value is
 * first stored as a twin under a name of its own, which goes only when the value is knowingly replaced or set aside.
 */
public record SlotCell(BackendHandle depot, Key folder, Slot slot) {
    private static final Pattern NAME =
            Pattern.compile("(quick|0|[1-9][0-9]{0,8})\\.(?:save|([0-9a-f]{16})\\.([0-9a-f]{16})\\.twin)");

    /**
     * What the slot holds.
     *
     * @param rivals the twins that the value in the slot does not know of
     * @param twins all of them, by key
     */
    public record Look(
            Optional<Stored> stored, Optional<Version> main, List<Version> rivals, Map<Key, Stamp.Mark> twins) {
        public List<Version> versions() {
            return Stream.concat(main.stream(), rivals.stream()).toList();
        }

        public boolean holds(Version version) {
            return main.filter(version::isSameWriteAs).isPresent();
        }

        Revision revision() {
            return stored.map(Stored::revision).orElse(Revision.ABSENT);
        }
    }

    /** The slot that a key belongs to, as its value or as a twin. */
    public static Optional<Slot> slotOf(Key key) {
        Matcher name = NAME.matcher(key.name());
        return name.matches() ? Optional.of(Slot.parse(name.group(1))) : Optional.empty();
    }

    /** In the order of a save page. */
    public static List<Slot> slotsAmong(Stream<Key> keys) {
        return keys.flatMap(key -> slotOf(key).stream())
                .distinct()
                .sorted(Comparator.comparing(Slot::kind).thenComparingInt(Slot::index))
                .toList();
    }

    public Key key() {
        return folder.child(slot + ".save");
    }

    /** Reads the slot, and those of its twins in a listing that matter. */
    public Look look(Collection<Key> listing) throws IOException {
        Optional<Stored> stored = depot.read(key());
        Optional<Version> main = stored.map(this::version);
        Map<Key, Stamp.Mark> twins = twinsAmong(listing);
        var rivals = new ArrayList<Version>();
        for (var twin : twins.entrySet()) {
            if (main.isEmpty() || !main.get().stamp().covers(twin.getValue())) {
                depot.read(twin.getKey()).map(this::version).ifPresent(rivals::add);
            }
        }
        return new Look(stored, main, rivals, twins);
    }

    /** Makes the winner the slot's only value, once the losers are safe. False if the slot has changed meanwhile. */
    public boolean settle(Look look, Version winner) throws IOException {
        if (!look.holds(winner)
                && put(winner.bytes(), winner.stamp(), look.revision()) instanceof WriteResult.Conflict) {
            return false;
        }
        dropTwins(look.twins(), winner.stamp());
        return true;
    }

    WriteResult put(byte[] bytes, Stamp stamp, Revision expected) throws IOException {
        byte[] stamped = StampFormat.write(bytes, slot.toString(), stamp);
        if (!depot.writesConditionally()) {
            depot.write(twinOf(stamp.own()), stamped);
        }
        return depot.write(key(), stamped, expected);
    }

    /** Removes the twins that a value has replaced. */
    void dropTwins(Map<Key, Stamp.Mark> twins, Stamp current) throws IOException {
        for (var twin : twins.entrySet()) {
            if (!twin.getValue().equals(current.own()) && current.covers(twin.getValue())) {
                depot.delete(twin.getKey());
            }
        }
    }

    Key twinOf(Stamp.Mark write) {
        return folder.child(String.format(Locale.ROOT, "%s.%016x.%016x.twin", slot, write.writer(), write.count()));
    }

    Map<Key, Stamp.Mark> twinsAmong(Collection<Key> listing) {
        var twins = new TreeMap<Key, Stamp.Mark>(Comparator.comparing(Key::path));
        for (Key key : listing) {
            Matcher name = NAME.matcher(key.name());
            if (key.isUnder(folder)
                    && name.matches()
                    && name.group(2) != null
                    && name.group(1).equals(slot.toString())) {
                twins.put(
                        key,
                        new Stamp.Mark(
                                HexFormat.fromHexDigitsToLong(name.group(2)),
                                HexFormat.fromHexDigitsToLong(name.group(3))));
            }
        }
        return twins;
    }

    private Version version(Stored stored) {
        return Version.of(stored, slot, depot.codecs());
    }
}
