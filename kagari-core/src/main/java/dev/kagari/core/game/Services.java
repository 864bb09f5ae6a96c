package dev.kagari.core.game;

import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.core.io.Crew;
import dev.kagari.core.store.SaveStore;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;

/**
 * What the games of one player are made from.
 *
 * @param window how many moments a state game can undo
 * @param carries whether a story's save that diverges is carried
 */
public record Services(SaveStore store, Clock clock, Crew crew, HistoryStrategy strategy, int window, boolean carries) {
    OffsetDateTime now() {
        return OffsetDateTime.ofInstant(Instant.ofEpochSecond(Math.floorDiv(clock.millis(), 1000)), clock.getZone());
    }
}
