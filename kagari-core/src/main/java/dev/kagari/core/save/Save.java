package dev.kagari.core.save;

import dev.kagari.core.trace.Recording;
import org.jspecify.annotations.Nullable;

/**
 * A save. Immutable.
 *
 * @param imported whether it came from outside, so that its snapshot is not to be trusted
 * @param exitHandler the name of the game's exit handler, empty for an anonymous one
 */
public record Save(
        Envelope envelope,
        Recording recording,
        boolean imported,
        @Nullable String exitHandler) {}
