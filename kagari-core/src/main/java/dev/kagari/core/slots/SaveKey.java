package dev.kagari.core.slots;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.stream.Collectors.joining;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.backport.Hex;
import dev.kagari.api.storage.Key;
import dev.kagari.core.save.Content;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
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

    private static final int NUMBER_DIGITS = 12;
    /** A name without its bases and its extension. */
    static final Pattern STEM =
            Pattern.compile("([0-9]{12,17})\\.(auto|kept|gone)\\.([0-9a-f]{16})(?:\\.(from|was|under|back)-(auto-0|"
                    + SlotNames.PATTERN + "))?");

    private static final Pattern NAME = Pattern.compile(STEM.pattern() + "(?:\\.on(?:-[0-9a-f]{16}){1,2})?\\.save");

    /** What the key holds. */
    public enum Kind {
        MANUAL,
        AUTO,
        /** An earlier save that has been set aside. */
        KEPT,
        /** No save: it records that the one with its ID was deleted. */
        GONE
    }

    /** Why a save was set aside. Only one that was replaced can be dropped. */
    public enum Cause {
        REPLACED(0, "under", SlotEntry.Reason.REPLACED),
        FORKED(1, "from", SlotEntry.Reason.FORKED),
        RESTORED(2, "back", SlotEntry.Reason.RESTORED),
        PASSED_OVER(3, "was", SlotEntry.Reason.PASSED_OVER);

        final int rank;
        private final String word;
        private final SlotEntry.Reason reason;

        Cause(int rank, String word, SlotEntry.Reason reason) {
            this.rank = rank;
            this.word = word;
            this.reason = reason;
        }

        private static Cause named(String word) {
            return Arrays.stream(values())
                    .filter(cause -> cause.word.equals(word))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** The slot that a save was meant for, and why it is not there. */
    public record Origin(Slot slot, Cause cause) {}

    static SaveKey manual(Key folder, Slot slot, long id) {
        return new SaveKey(
                folder.child(SlotNames.segment(slot) + ".save"), Kind.MANUAL, 0, id, new Origin(slot, Cause.FORKED));
    }

    /** A key in a folder of autosaves. */
    public static SaveKey of(Key folder, Kind kind, long number, long id, @Nullable Origin origin) {
        String from = origin == null ? "" : "." + origin.cause.word + "-" + SlotNames.segment(origin.slot);
        String digits = Long.toString(number);
        String name = "0".repeat(Math.max(0, NUMBER_DIGITS - digits.length())) + digits + "."
                + kind.name().toLowerCase(Locale.ROOT) + "." + Hex.of(id) + from + ".save";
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
                Hex.parse(name.group(3)),
                name.group(4) == null ? null : new Origin(SlotNames.parse(name.group(5)), Cause.named(name.group(4)))));
    }

    /** Those of some keys that {@link #parse} takes, oldest first. */
    public static List<SaveKey> among(Collection<Key> keys) {
        return keys.stream()
                .flatMap(key -> parse(key).stream())
                .sorted(OLDEST_FIRST)
                .collect(toImmutableList());
    }

    public static Key folderOf(Key key) {
        return new Key(key.path().substring(0, key.path().lastIndexOf('/')));
    }

    public static long highest(Stream<SaveKey> keys) {
        return keys.mapToLong(SaveKey::number).max().orElse(0);
    }

    /** The key of an autosave that builds on another, and keeps that and perhaps a spare one from being removed. */
    public SaveKey buildingOn(List<SaveKey> bases) {
        String ids = bases.stream().map(base -> "-" + Hex.of(base.id)).collect(joining());
        return new SaveKey(
                new Key(path.path().replaceFirst("\\.save$", ".on" + ids + ".save")), kind, number, id, origin);
    }

    /** Whether it keeps the autosave with this ID in its folder. */
    public boolean keeps(long other) {
        int bases = path.name().indexOf(".on-");
        return bases >= 0 && path.name().indexOf(Hex.of(other), bases) >= 0;
    }

    public boolean is(Kind wanted, long wantedId) {
        return kind == wanted && id == wantedId;
    }

    /** Whether the player has yet to pick between it and what has its slot. */
    public boolean isFork() {
        return has(Cause.FORKED) || has(Cause.RESTORED);
    }

    public boolean has(Cause cause) {
        return origin != null && origin.cause == cause;
    }

    /** Of two keys of one save, that with the higher rank stays. */
    int rank() {
        return origin == null ? 0 : origin.cause.rank;
    }

    /** What the player is told of the save, when it is listed as an earlier one. */
    public SlotEntry.Origin asEarlier(Content content) {
        Slot from = origin != null ? SlotNames.shown(origin.slot, content) : kind == Kind.AUTO ? Slot.auto(0) : null;
        SlotEntry.Reason reason = origin != null
                ? origin.cause.reason
                : kind == Kind.AUTO ? SlotEntry.Reason.LEFT : SlotEntry.Reason.FOUND;
        return new SlotEntry.Origin(from, content instanceof Content.Valid ? reason : SlotEntry.Reason.UNREADABLE);
    }

    /** Another key in the same folder of autosaves. */
    SaveKey sibling(Kind other, long otherNumber, long otherId, @Nullable Origin otherOrigin) {
        return of(folderOf(path), other, otherNumber, otherId, otherOrigin);
    }

    /** A manual slot has one key, whatever the number. */
    SaveKey renumbered(long other) {
        return kind == Kind.MANUAL ? new SaveKey(path, kind, other, id, origin) : sibling(kind, other, id, origin);
    }

    /** A manual save gets its path only when it is stored among the earlier saves. */
    SaveKey asSideOfFork() {
        return kind == Kind.MANUAL
                ? new SaveKey(path, Kind.KEPT, number, id, origin)
                : sibling(Kind.KEPT, number, id, new Origin(Slot.auto(0), Cause.FORKED));
    }
}
