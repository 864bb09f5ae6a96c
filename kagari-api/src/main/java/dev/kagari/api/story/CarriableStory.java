package dev.kagari.api.story;

import dev.kagari.api.StoryException;

/** A story that can resume a snapshot of another version of itself. A load falls back on that where replay stops. */
public interface CarriableStory extends RestorableStory {
    /**
     * Turns a snapshot of another version of this story into one that {@link #restore} takes.
     *
     * @throws StoryException with a phrase that says why, unless it is sure to arrive at the step of the snapshot or,
     *     if that was a line which is gone, at the next step that is left
     */
    Snapshot carry(Snapshot old, Carrying save);
}
