package dev.kagari.api;

/** How an import ended. Only {@link Imported} has changed anything. */
public sealed interface ImportResult {
    /** The save is in the slot. */
    record Imported(SlotInfo info) implements ImportResult {}

    /** The slot is in use, and was not to be replaced. */
    record Occupied() implements ImportResult {}

    /** The file is not a sound save. */
    record Unreadable(Divergence.Unreadable problem) implements ImportResult {}
}
