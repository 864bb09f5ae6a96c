package dev.kagari.api.story;

import java.util.Set;

/**
 * A story whose runs put each random number to their {@link DrawHost}, so that a patch which adds a draw does not change
 * the later ones. An engine that gives each place its own stream of numbers needs only {@link StreamedRun}.
 */
public interface StableDrawStory extends Story {
    /** Every draw that a run could make in a place. */
    Set<Draw.Id> drawsIn(String place);

    /** Whether a {@link Draw} could have this among its callers. */
    default boolean hasCaller(String caller) {
        return false;
    }
}
