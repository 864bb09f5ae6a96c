package dev.kagari.core.save;

import dev.kagari.api.Divergence;
import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a stored value turned out to be. */
public sealed interface Content {
    /** A save. */
    record Valid(Envelope envelope) implements Content {}

    /**
     * Something that must be kept although it cannot be used.
     *
     * @param incomplete what an autosave says of itself that holds only its changes, and lacks their base
     */
    record Unreadable(
            Divergence.Unreadable problem, @Nullable Envelope incomplete) implements Content {
        public Unreadable(Divergence.Unreadable problem) {
            this(problem, null);
        }
    }

    /** What takes the place of a deleted save. */
    record Tombstone() implements Content {}

    /** One file that cannot be read must not hide the rest of a listing. */
    static Content inaccessible(IOException failure) {
        return new Unreadable(new Divergence.Unreadable(
                Divergence.Unreadable.Reason.INACCESSIBLE, String.valueOf(failure.getMessage())));
    }

    /** Whether both are saves, and this is the other or one that the player reached from it. */
    default boolean continues(Content other) {
        return this instanceof Valid newer
                && other instanceof Valid older
                && newer.envelope().lineage().includes(older.envelope().lineage());
    }

    default boolean isSameStateAs(Content other) {
        return continues(other) && other.continues(this);
    }

    default Optional<Envelope> envelopeIfReadable() {
        return this instanceof Valid readable ? Optional.of(readable.envelope()) : Optional.empty();
    }

    /** Whether no version of the game and no key could read it. */
    default boolean isDamaged() {
        return hasProblem(Divergence.Unreadable.Reason.DAMAGED) || hasProblem(Divergence.Unreadable.Reason.NOT_A_SAVE);
    }

    default boolean isIncomplete() {
        return this instanceof Unreadable unreadable && unreadable.incomplete() != null;
    }

    /** What it would be if it were not incomplete. */
    default Content ifComplete() {
        return this instanceof Unreadable unreadable && unreadable.incomplete() != null
                ? new Valid(unreadable.incomplete())
                : this;
    }

    default boolean isInaccessible() {
        return hasProblem(Divergence.Unreadable.Reason.INACCESSIBLE);
    }

    default Optional<SlotEntry> listedAs(Slot slot) {
        return listedAs(slot, null);
    }

    default Optional<SlotEntry> listedAs(Slot slot, SlotEntry.@Nullable Origin origin) {
        if (this instanceof Valid readable) {
            return Optional.of(new SlotEntry.Saved(slot, readable.envelope().info(), origin));
        }
        return this instanceof Unreadable unreadable
                ? Optional.of(new SlotEntry.Unreadable(slot, unreadable.problem(), origin))
                : Optional.empty();
    }

    default boolean isInterim() {
        return this instanceof Valid readable && readable.envelope().status() == Envelope.Status.INTERIM;
    }

    /** Whether it is some other program's file. */
    default boolean isForeign() {
        return hasProblem(Divergence.Unreadable.Reason.NOT_A_SAVE);
    }

    private boolean hasProblem(Divergence.Unreadable.Reason reason) {
        return this instanceof Unreadable unreadable && unreadable.problem().reason() == reason;
    }
}
