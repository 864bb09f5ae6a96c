package dev.kagari.core.sync;

import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.sync.Move;
import dev.kagari.core.save.Content;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.slots.SlotNames;
import dev.kagari.core.storage.BackendHandle;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The two stores of a synced one, and the reports of what passes between them. Thread-safe. */
public final class ReplicaPair {
    private final BackendHandle local;
    private final BackendHandle remote;
    private final Set<Slot> loaded = ConcurrentHashMap.newKeySet();

    public ReplicaPair(BackendHandle local, BackendHandle remote) {
        this.local = local;
        this.remote = remote;
    }

    BackendHandle local() {
        return local;
    }

    BackendHandle remote() {
        return remote;
    }

    /** The player is told if this slot turns out to have been behind another device. */
    void noteLoad(Slot slot) {
        loaded.add(SlotNames.stored(slot));
    }

    void moved(BackendHandle to, Move.What what) {
        moved(to, what, null, new Content.Tombstone());
    }

    void moved(BackendHandle to, Move.What what, @Nullable Slot slot, Content content) {
        Slot changed = what == Move.What.AUTOSAVE ? Slot.auto(0) : what == Move.What.SAVE ? slot : null;
        if (to.equals(local) && changed != null && loaded.remove(changed)) {
            local.listeners()
                    .warn(
                            Warning.Kind.SAVE_ARRIVED,
                            String.format(
                                    "%s has arrived from another device since you last loaded it. Load it again to go on from there.",
                                    what == Move.What.AUTOSAVE
                                            ? "A new autosave"
                                            : "A new save for " + SlotNames.label(changed)));
        }
        local.listeners()
                .report(new Move(
                        to.equals(local) ? Move.Direction.RECEIVED : Move.Direction.SENT,
                        what,
                        slot == null ? null : SlotNames.shown(slot, content),
                        content.envelopeIfReadable().map(Envelope::info).orElse(null)));
    }

    void warnOfFork(Slot slot) {
        local.listeners().warnOfFork(slot);
    }
}
