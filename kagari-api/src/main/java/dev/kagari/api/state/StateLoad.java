package dev.kagari.api.state;

import dev.kagari.api.Divergence;
import dev.kagari.api.SaveFile;
import java.util.List;

/** How a state game's load ended. Only {@link Loaded} has changed the game, and neither has changed the stored save. */
public sealed interface StateLoad {
    /**
     * The game is at the saved moment.
     *
     * @param save what was loaded, after any migration
     * @param notes what did not come back, such as the undo history, in words for a player
     * @param mayBeStale whether a synced remote has not answered since the launch, so that it may hold a newer save. A note says so too
     */
    record Loaded(SaveFile.StateSave save, List<String> notes, boolean mayBeStale) implements StateLoad {
        public Moment moment() {
            return save.history().current();
        }
    }

    /** The save is missing or unreadable, or a migration step or a part of the game failed on it. */
    record Failed(Divergence divergence) implements StateLoad {}
}
