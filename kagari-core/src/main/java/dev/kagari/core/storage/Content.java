package dev.kagari.core.storage;

import dev.kagari.api.Divergence;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.storage.Stored;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.Envelope;
import java.io.IOException;
import java.util.Optional;

/** What a key turned out to hold. */
public sealed interface Content {
    /** A save. */
    record Sound(Envelope envelope) implements Content {}

    /** Something that must be kept although it cannot be used. */
    record Unreadable(Divergence.Unreadable problem) implements Content {}

    /** Nothing, or a tombstone. */
    record Gone() implements Content {}

    static Content of(Optional<Stored> stored, Codecs codecs) {
        try {
            Optional<Envelope> envelope = stored.isEmpty()
                    ? Optional.empty()
                    : SaveFormat.envelope(codecs.open(stored.get().bytes()));
            return envelope.isEmpty() ? new Gone() : new Sound(envelope.get());
        } catch (UnreadableException e) {
            return new Unreadable(e.problem());
        }
    }

    /** One file that cannot be read must not hide the rest of a listing. */
    static Content inaccessible(IOException failure) {
        return new Unreadable(new Divergence.Unreadable(
                Divergence.Unreadable.Reason.INACCESSIBLE, String.valueOf(failure.getMessage())));
    }

    /** Whether both are saves, and this is the other or one that the player reached from it. */
    default boolean continues(Content other) {
        return this instanceof Sound newer
                && other instanceof Sound older
                && newer.envelope().lineage().includes(older.envelope().lineage());
    }

    default Optional<Envelope> envelopeIfSound() {
        return this instanceof Sound sound ? Optional.of(sound.envelope()) : Optional.empty();
    }

    default boolean isDamaged() {
        return this instanceof Unreadable unreadable
                && UnreadableException.isDamage(unreadable.problem().reason());
    }

    default boolean isInaccessible() {
        return this instanceof Unreadable unreadable
                && unreadable.problem().reason() == Divergence.Unreadable.Reason.INACCESSIBLE;
    }

    default Optional<SlotEntry> listedAs(Slot slot) {
        if (this instanceof Sound sound) {
            return Optional.of(new SlotEntry.Saved(slot, sound.envelope().info()));
        }
        return this instanceof Unreadable unreadable
                ? Optional.of(new SlotEntry.Unreadable(slot, unreadable.problem()))
                : Optional.empty();
    }
}
