package dev.kagari.api;

import org.jspecify.annotations.Nullable;

/** A slot that is in use. */
public sealed interface SlotEntry {
    Slot slot();

    /** How an earlier save came to be one. Null for any other slot. */
    @Nullable
    Origin origin();

    /** A slot with a valid save. */
    record Saved(Slot slot, SlotInfo info, @Nullable Origin origin) implements SlotEntry {
        public Saved(Slot slot, SlotInfo info) {
            this(slot, info, null);
        }
    }

    /** A slot whose save cannot be read. It stays until the player deletes it. */
    record Unreadable(
            Slot slot,
            Divergence.Unreadable problem,
            @Nullable Origin origin) implements SlotEntry {
        public Unreadable(Slot slot, Divergence.Unreadable problem) {
            this(slot, problem, null);
        }
    }

    /**
     * Where an earlier save came from.
     *
     * @param from the slot that it was in, with {@code auto-0} for any autosave. Null for a file whose name does not say
     */
    record Origin(@Nullable Slot from, Reason reason) {
        /** The reason, as a sentence for the player. */
        public String why() {
            return switch (reason) {
                case LEFT -> "It is the last autosave of a game that you left for another.";
                case REPLACED -> "A save from another game, or from an earlier point, was saved over it.";
                case FORKED -> "Another device, or another running copy of the game, saved in the same slot.";
                case PASSED_OVER -> "You went on with another save in its place.";
                case RESTORED -> "It was put back from a backup, and a newer save has its slot.";
                case FOUND -> "Another program left it in the folder of saves.";
                case UNREADABLE -> "It could not be read, so another save has its slot.";
            };
        }
    }

    /** Why a save left its slot. */
    enum Reason {
        LEFT,
        REPLACED,
        FORKED,
        /** The player picked the other side of a fork, or saved a game that was rescued from it. */
        PASSED_OVER,
        RESTORED,
        FOUND,
        UNREADABLE
    }
}
