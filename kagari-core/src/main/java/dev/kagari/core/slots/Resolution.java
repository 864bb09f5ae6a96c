package dev.kagari.core.slots;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.core.util.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What {@link SlotRule} makes of a slot's saves.
 *
 * @param current those that have the slot, newest first; a tombstone holds the place of a deleted one
 * @param kept the earlier saves, newest first: nobody has knowingly replaced them
 * @param deletions the records of deleted autosaves, for other stores
 * @param obsolete those that are to go
 * @param dropped those of the obsolete that go only for want of room
 */
public record Resolution(
        List<StoredSave> current,
        List<StoredSave> kept,
        List<StoredSave> deletions,
        List<StoredSave> obsolete,
        List<Dropped> dropped) {
    /** An earlier save past the limit. {@code isLoss} is false if the saves that stay hold all or nearly all of it. */
    public record Dropped(StoredSave save, boolean isLoss) {}

    boolean isOfManualSlot() {
        return !current.isEmpty() && current.get(0).is(SaveKey.Kind.MANUAL);
    }

    /** The obsolete saves, but for those that a save which stays builds on. */
    public List<StoredSave> removable() {
        List<StoredSave> staying = Lists.concat(current, kept);
        return obsolete.stream()
                .filter(save -> !save.is(SaveKey.Kind.AUTO)
                        || staying.stream()
                                .noneMatch(other ->
                                        !other.isTombstone() && other.key().keeps(save.id())))
                .collect(toImmutableList());
    }

    /** As the player is shown it: what is past the limit stays until a new save needs the room. */
    public Resolution keepingDropped() {
        List<StoredSave> surplus = dropped.stream().map(Dropped::save).collect(toImmutableList());
        return new Resolution(
                current,
                Lists.concat(kept, surplus),
                deletions,
                obsolete.stream().filter(save -> !surplus.contains(save)).collect(toImmutableList()),
                List.of());
    }

    /** As it is once a save that was to stay has been deleted. */
    public Resolution without(long id) {
        UnaryOperator<List<StoredSave>> others =
                saves -> saves.stream().filter(save -> save.id() != id).collect(toImmutableList());
        return new Resolution(others.apply(current), others.apply(kept), deletions, obsolete, dropped);
    }

    /** All that is not obsolete. */
    List<StoredSave> needed() {
        return Lists.concat(Lists.concat(deletions, current), kept);
    }
}
