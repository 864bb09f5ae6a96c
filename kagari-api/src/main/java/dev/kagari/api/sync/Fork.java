package dev.kagari.api.sync;

import dev.kagari.api.SlotEntry;

/**
 * Two saves that were meant for one slot, neither of which descends from the other. Both can be loaded, and neither is
 * removed until the player deletes it.
 *
 * @param inSlot a manual slot, the quick slot or the newest autosave
 * @param setAside where the other one is listed now
 */
public record Fork(SlotEntry.Saved inSlot, SlotEntry.Saved setAside) {}
