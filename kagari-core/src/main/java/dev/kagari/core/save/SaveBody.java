package dev.kagari.core.save;

import dev.kagari.api.state.History;
import dev.kagari.core.history.Backlog;
import dev.kagari.core.trace.PendingRecovery;
import dev.kagari.core.trace.Recording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a load needs of a save. */
public sealed interface SaveBody {
    /**
     * A story game's.
     *
     * @param imported whether it came from outside, so that its snapshot is not to be trusted
     * @param exitHandler the name of the game's exit handler, empty for an anonymous one
     * @param reusedNames old names of the migrations that this story uses for something else
     * @param recovery what is left of the recovery during which it was saved
     */
    record Replay(
            Recording recording,
            boolean imported,
            @Nullable String exitHandler,
            List<String> reusedNames,
            @Nullable PendingRecovery recovery)
            implements SaveBody {}

    /** A state game's. */
    record State(History history, Backlog backlog, Provenance provenance) implements SaveBody {}
}
