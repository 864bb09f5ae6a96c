package dev.kagari.api.story;

import java.util.Optional;

/** A run of a {@link RestorableStory}. */
public interface RestorableRun extends Run {
    /** Captures the run at its current step, or declines if it cannot do so faithfully. */
    Optional<Snapshot> snapshot();
}
