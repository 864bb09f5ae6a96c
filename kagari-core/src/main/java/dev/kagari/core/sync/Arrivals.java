package dev.kagari.core.sync;

import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.sync.Move;
import dev.kagari.core.storage.TaskRunner;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Tells the player when a slot that they have loaded turns out to have been behind another device. Thread-safe. */
public final class Arrivals implements Consumer<Move> {
    private final TaskRunner crew;
    private final Set<Slot> loaded = ConcurrentHashMap.newKeySet();

    public Arrivals(TaskRunner crew) {
        this.crew = crew;
    }

    void noteLoad(Slot slot) {
        loaded.add(slot);
    }

    @Override
    public void accept(Move move) {
        Slot slot =
                move.what() == Move.What.AUTOSAVE ? Slot.auto(0) : move.what() == Move.What.SAVE ? move.slot() : null;
        if (move.direction() == Move.Direction.RECEIVED && slot != null && loaded.remove(slot)) {
            crew.warn(
                    Warning.Kind.SAVE_ARRIVED,
                    "%s has arrived from another device since you last loaded it. Load it again to go on from there."
                            .formatted(
                                    slot.kind() == Slot.Kind.AUTO ? "A new autosave" : "A new save for slot " + slot));
        }
    }
}
