package dev.kagari.api.sync;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import org.jspecify.annotations.Nullable;

/**
 * Something that a {@code synced} backend has sent or received.
 *
 * @param slot null unless it concerns a manual slot or the quick slot
 * @param info null unless it is a save that can be read
 */
public record Move(
        Direction direction,
        What what,
        @Nullable Slot slot,
        @Nullable SlotInfo info) {
    /** As this device sees it. */
    public enum Direction {
        SENT,
        RECEIVED
    }

    /** What moved. */
    public enum What {
        SAVE,
        AUTOSAVE,
        SET_ASIDE,
        DELETION,
        META,
        HISTORY
    }
}
