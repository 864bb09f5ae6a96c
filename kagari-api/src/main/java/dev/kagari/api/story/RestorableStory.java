package dev.kagari.api.story;

import dev.kagari.api.StoryException;

/** A story whose runs are {@link RestorableRun}s. A load or a rewind then starts from a snapshot, and not the beginning. */
public interface RestorableStory extends Story {
    /**
     * Makes a run from a snapshot of a story with this hash. Its first {@link Run#advance} returns the step at which
     * the snapshot was taken, with no effects.
     *
     * @throws StoryException if the snapshot is not usable; the trace is then replayed instead
     */
    Run restore(Snapshot snapshot, Host host);
}
