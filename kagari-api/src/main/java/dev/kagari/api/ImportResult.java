package dev.kagari.api;

import java.util.List;

/** How an import ended. Only {@link Imported} has changed anything. */
public sealed interface ImportResult {
    /**
     * The save is in the slot.
     *
     * @param notes what could not be interpreted, in words for a player
     */
    record Imported(SlotInfo info, List<String> notes) implements ImportResult {}

    /** The file holds these saves, each described in a line, and one must be picked. */
    record Several(List<String> saves) implements ImportResult {}

    /** The slot is in use, and was not to be replaced. */
    record Occupied() implements ImportResult {}

    /** The file is not a valid save. */
    record Unreadable(Divergence.Unreadable problem) implements ImportResult {}
}
