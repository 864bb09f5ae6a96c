package dev.kagari.core.slots;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.core.format.SaveImage;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.Stamp;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;

/**
 * One member of a slot: a save, a tombstone or something unreadable, which is in a store or on its way there.
 *
 * @param isStamped whether its writer keeps stamps, and so could have said what it replaced
 * @param source gives its bytes, or nothing if they have gone from the store since
 */
public record StoredSave(SaveKey key, Content content, Stamp stamp, boolean isStamped, Source source) {
    static final Comparator<StoredSave> OLDEST_FIRST = Comparator.comparing(StoredSave::key, SaveKey.OLDEST_FIRST);

    /** With what is no readable save first. */
    static final Comparator<StoredSave> BY_PROGRESS = Comparator.comparing(
            save -> save.content.envelopeIfReadable().orElse(null), Comparator.nullsFirst(Envelope.BY_PROGRESS));

    private static final Comparator<StoredSave> BEST_COPY = Comparator.comparing(StoredSave::isReadable)
            .thenComparingInt(save -> save.key.rank())
            .thenComparing(OLDEST_FIRST);

    private static final Stamp NO_STAMP = Stamp.first(new Stamp.Mark(0, 0));

    /** The way to a save's bytes. */
    @FunctionalInterface
    public interface Source {
        Optional<SaveImage> read() throws IOException;

        /** One that asks a store, and so may stall. */
        @FunctionalInterface
        interface Stored extends Source {}
    }

    /** One that holds its bytes. */
    public static StoredSave of(SaveKey key, SaveImage image) {
        return new StoredSave(key, image.content(), image.stamp(), image.isStamped(), () -> Optional.of(image));
    }

    /** One whose bytes have not been read or made yet. */
    public static StoredSave unread(SaveKey key, Content content, Source source) {
        return new StoredSave(key, content, NO_STAMP, false, source);
    }

    /** Each store makes a tombstone's bytes for itself. */
    public static StoredSave tombstone(SaveKey key) {
        return unread(key, new Content.Tombstone(), Optional::empty);
    }

    /** One copy of each save of each kind, oldest first: a readable one, then by the rank of its key, then the newest. */
    static List<StoredSave> bestCopies(Collection<StoredSave> saves) {
        var best = new LinkedHashMap<Object, StoredSave>();
        for (StoredSave save : saves) {
            Object identity = save.id() == SaveKey.PLACEHOLDER ? save.key : List.of(save.key.kind(), save.id());
            best.merge(identity, save, BinaryOperator.maxBy(BEST_COPY));
        }
        return best.values().stream().sorted(OLDEST_FIRST).collect(toImmutableList());
    }

    public long id() {
        return key.id();
    }

    public boolean is(SaveKey.Kind kind) {
        return key.kind() == kind;
    }

    public boolean isReadable() {
        return content instanceof Content.Valid;
    }

    public boolean isTombstone() {
        return content instanceof Content.Tombstone;
    }

    public StoredSave withSource(Source other) {
        return new StoredSave(key, content, stamp, isStamped, other);
    }

    StoredSave withKey(SaveKey other) {
        return new StoredSave(other, content, stamp, isStamped, source);
    }

    StoredSave withStamp(Stamp other) {
        return new StoredSave(key, content, other, isStamped, source);
    }
}
