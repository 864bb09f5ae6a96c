package dev.kagari.api;

/** A slot that is in use. */
public sealed interface SlotEntry {
    Slot slot();

    /** A slot with a sound save. */
    record Saved(Slot slot, SlotInfo info) implements SlotEntry {}

    /** A slot whose save cannot be read. It stays until the player deletes it. */
    record Unreadable(Slot slot, Divergence.Unreadable problem) implements SlotEntry {}
}
