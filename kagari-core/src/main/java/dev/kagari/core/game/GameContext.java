package dev.kagari.core.game;

import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.core.player.SaveStore;
import dev.kagari.core.storage.Listeners;
import dev.kagari.core.storage.TaskRunner;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * What the games of one player are made from.
 *
 * @param window how many moments a state game can undo
 * @param carries whether a story's save that diverges is carried
 */
public record GameContext(
        SaveStore store,
        Clock clock,
        TaskRunner tasks,
        Listeners listeners,
        HistoryStrategy strategy,
        int window,
        boolean carries,
        @Nullable String game) {
    OffsetDateTime now() {
        return OffsetDateTime.ofInstant(Instant.ofEpochSecond(Math.floorDiv(clock.millis(), 1000)), clock.getZone());
    }

    void requireOpen() {
        if (tasks.isStopped()) {
            throw new IllegalStateException("Kagari is closed.");
        }
    }
}
