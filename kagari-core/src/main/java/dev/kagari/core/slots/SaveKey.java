package dev.kagari.core.slots;

import dev.kagari.api.Slot;
import dev.kagari.api.storage.Key;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a save is stored, and what its name says of it.
 *
 * @param number its place in the order of its folder, with the newest highest
 * @param id the same for all copies of one save: a manual save's is that of its write, an autosave's that of its state
 * @param origin the slot that a manual or a kept save was meant for
 */
public record SaveKey(
        Key path, Kind kind, long number, long id, @Nullable Origin origin) {
    public static final Comparator<SaveKey> OLDEST_FIRST = Comparator.comparingLong(SaveKey::number)
            .thenComparing(key -> key.path().path());

    /** The ID of a tombstone that only holds a deleted autosave's place among the newest. */
    public static final long PLACEHOLDER = 0;

    private static final Pattern NAME = Pattern.compile(
            "([0-9]{12,17})\\.(auto|kept|gone)\\.([0-9a-f]{16})(?:\\.(from|was)-(quick|auto-0|[0-9]{1,9}))?\\.save");

    /** What the key holds. */
    public enum Kind {
        MANUAL,
        AUTO,
        /** An earlier save that stays until the player deletes it. */
        KEPT,
        /** No save: it records that the one with its ID was deleted. */
        GONE
    }

    /** The slot that a save was meant for, and whether the player has yet to pick between it and what is there. */
    public record Origin(Slot slot, boolean isFork) {}

    static SaveKey manual(Key folder, Slot slot, long id) {
        return new SaveKey(folder.child(slot + ".save"), Kind.MANUAL, 0, id, new Origin(slot, true));
    }

    /** A key in a folder of autosaves. */
    public static SaveKey of(Key folder, Kind kind, long number, long id, @Nullable Origin origin) {
        String from = origin == null ? "" : (origin.isFork ? ".from-" : ".was-") + origin.slot;
        String name = String.format(
                Locale.ROOT, "%012d.%s.%016x%s.save", number, kind.name().toLowerCase(Locale.ROOT), id, from);
        return new SaveKey(folder.child(name), kind, number, id, origin);
    }

    /** Empty unless it is a key of a folder of autosaves. */
    public static Optional<SaveKey> parse(Key key) {
        Matcher name = NAME.matcher(key.name());
        if (!name.matches()) {
            return Optional.empty();
        }
        return Optional.of(new SaveKey(
                key,
                Kind.valueOf(name.group(2).toUpperCase(Locale.ROOT)),
                Long.parseLong(name.group(1)),
                HexFormat.fromHexDigitsToLong(name.group(3)),
                name.group(4) == null
                        ? null
                        : new Origin(Slot.parse(name.group(5)), name.group(4).equals("from"))));
    }

    /** Those of some keys that {@link #parse} takes, oldest first. */
    public static List<SaveKey> among(Collection<Key> keys) {
        return keys.stream()
                .flatMap(key -> parse(key).stream())
                .sorted(OLDEST_FIRST)
                .toList();
    }

    public static long highest(Stream<SaveKey> keys) {
        return keys.mapToLong(SaveKey::number).max().orElse(0);
    }

    public boolean is(Kind wanted, long wantedId) {
        return kind == wanted && id == wantedId;
    }

    public boolean isFork() {
        return origin != null && origin.isFork;
    }

    /** Another key in the same folder of autosaves. */
    SaveKey sibling(Kind other, long otherNumber, long otherId, @Nullable Origin otherOrigin) {
        var folder = new Key(path.path().substring(0, path.path().lastIndexOf('/')));
        return of(folder, other, otherNumber, otherId, otherOrigin);
    }

    /** A manual slot has one key, whatever the number. */
    SaveKey renumbered(long other) {
        return kind == Kind.MANUAL ? new SaveKey(path, kind, other, id, origin) : sibling(kind, other, id, origin);
    }

    /** A manual save gets its path only when it is stored among the earlier saves. */
    SaveKey asSideOfFork() {
        return kind == Kind.MANUAL
                ? new SaveKey(path, Kind.KEPT, number, id, origin)
                : sibling(Kind.KEPT, number, id, new Origin(Slot.auto(0), true));
    }
}
