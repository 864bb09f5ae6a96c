package dev.kagari.core.pipeline;

import com.google.common.hash.Hashing;
import dev.kagari.api.Slot;
import dev.kagari.api.storage.Key;
import dev.kagari.core.storage.Content;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the name of a key on a shelf says.
 *
 * @param id empty in keys of the first layout
 * @param origin null unless it is one side of a fork
 */
public record Label(
        Key key,
        long number,
        Kind kind,
        OptionalLong id,
        @Nullable Origin origin) {
    public static final Comparator<Label> OLDEST_FIRST = Comparator.comparingLong(Label::number)
            .thenComparing(label -> label.key().name());
    public static final int MOST_MARKERS = 256;

    private static final Pattern NAME = Pattern.compile(
            "([0-9]{12,17})\\.(auto|kept|gone)(?:\\.([0-9a-f]{16})(?:\\.(from|was)-(quick|auto-0|[0-9]{1,9}))?)?\\.save");

    /** What the key holds. */
    public enum Kind {
        AUTO,
        /** Set aside until the player deletes it. */
        KEPT,
        /** No save: it says that the one with its ID was deleted. */
        GONE
    }

    /** The slot that a save was meant for, and whether the player has yet to pick. */
    public record Origin(Slot slot, boolean isOpen) {}

    public static Label of(Key shelf, long number, Kind kind, long id, @Nullable Origin origin) {
        String from = origin == null ? "" : (origin.isOpen ? ".from-" : ".was-") + origin.slot;
        String name = String.format(
                Locale.ROOT, "%012d.%s.%016x%s.save", number, kind.name().toLowerCase(Locale.ROOT), id, from);
        return new Label(shelf.child(name), number, kind, OptionalLong.of(id), origin);
    }

    /** The labels among some keys, oldest first. */
    public static List<Label> among(Collection<Key> keys) {
        return keys.stream()
                .flatMap(key -> parse(key).stream())
                .sorted(OLDEST_FIRST)
                .toList();
    }

    public static long highest(Collection<Label> labels) {
        return labels.stream().mapToLong(Label::number).max().orElse(0);
    }

    public static Optional<Label> parse(Key key) {
        Matcher name = NAME.matcher(key.name());
        if (!name.matches()) {
            return Optional.empty();
        }
        return Optional.of(new Label(
                key,
                Long.parseLong(name.group(1)),
                Kind.valueOf(name.group(2).toUpperCase(Locale.ROOT)),
                name.group(3) == null
                        ? OptionalLong.empty()
                        : OptionalLong.of(HexFormat.fromHexDigitsToLong(name.group(3))),
                name.group(4) == null
                        ? null
                        : new Origin(Slot.parse(name.group(5)), name.group(4).equals("from"))));
    }

    /** Itself, or for a key of the first layout, the key that its content would have today. */
    public Label identified(byte[] stored, Content content) {
        if (id.isPresent()) {
            return this;
        }
        long found = content instanceof Content.Sound sound && kind == Kind.AUTO
                ? sound.envelope().lineage().id()
                : Hashing.murmur3_128().hashBytes(stored).asLong();
        return of(shelfOf(key), number, kind, found, null);
    }

    public static Key shelfOf(Key key) {
        return new Key(key.path().substring(0, key.path().lastIndexOf('/')));
    }

    public boolean is(Kind wanted, long wantedId) {
        return kind == wanted && id.equals(OptionalLong.of(wantedId));
    }

    public boolean isOpenFork() {
        return origin != null && origin.isOpen;
    }
}
