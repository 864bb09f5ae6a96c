package dev.kagari.api.story;

/** A run of a {@link ConversationStory}. */
public interface ConversationRun extends RestorableRun {
    /** Leaves the current step for good, and gives the idle state. The run is not used again. */
    Snapshot finish();
}
