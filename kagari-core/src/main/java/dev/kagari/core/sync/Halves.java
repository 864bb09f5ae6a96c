package dev.kagari.core.sync;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Warning;
import dev.kagari.api.sync.Move;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Content;
import dev.kagari.core.storage.TaskRunner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The two stores of a synced one, and who hears of what passes between them. */
public record Halves(BackendHandle local, BackendHandle remote, Consumer<Move> moves, TaskRunner crew) {

    void moved(BackendHandle to, Move.What what, @Nullable Slot slot, Content content) {
        var direction = to.equals(local) ? Move.Direction.RECEIVED : Move.Direction.SENT;
        SlotInfo info = content.envelopeIfSound().map(Envelope::info).orElse(null);
        TaskRunner.tell(moves, new Move(direction, what, slot, info));
    }

    void moved(BackendHandle to, Move.What what) {
        moved(to, what, null, new Content.Gone());
    }

    void warnOfFork(Slot slot) {
        crew.warn(
                Warning.Kind.FORKED,
                "%s went two ways on two devices. Both saves are kept, so pick the one to go on with."
                        .formatted(slot.kind() == Slot.Kind.AUTO ? "The autosave" : "Slot " + slot));
    }
}
