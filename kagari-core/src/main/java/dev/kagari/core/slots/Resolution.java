package dev.kagari.core.slots;

import dev.kagari.core.util.Lists;
import java.util.List;

/**
 * What {@link SlotRule} makes of a slot's saves.
 *
 * @param current those that have the slot, newest first; a tombstone holds the place of a deleted one
 * @param kept the earlier saves, newest first: nobody has knowingly replaced them
 * @param deletions the records of deleted autosaves, for other stores
 * @param obsolete those that can go without loss
 */
public record Resolution(
        List<StoredSave> current, List<StoredSave> kept, List<StoredSave> deletions, List<StoredSave> obsolete) {
    boolean isOfManualSlot() {
        return current.stream().anyMatch(save -> save.is(SaveKey.Kind.MANUAL));
    }

    /** All that is not obsolete. */
    List<StoredSave> needed() {
        return Lists.concat(Lists.concat(deletions, current), kept);
    }
}
