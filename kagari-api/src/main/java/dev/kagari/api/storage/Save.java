package dev.kagari.api.storage;

import dev.kagari.api.SlotInfo;
import dev.kagari.api.state.History;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a transform or a timing sees of a save. A story's trace and the save's lineage are not here, so nothing can cut
 * or falsify them.
 *
 * @param history a state game's current moment with what can be undone and redone; null for a story game
 */
public record Save(SlotInfo info, @Nullable History history) {
    public Save withInfo(SlotInfo other) {
        return new Save(other, history);
    }

    /** Changes a state game's history, and leaves a story's save as it is. */
    public Save withHistory(UnaryOperator<History> change) {
        return history == null ? this : new Save(info, change.apply(history));
    }
}
