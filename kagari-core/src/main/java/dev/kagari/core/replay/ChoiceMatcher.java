package dev.kagari.core.replay;

import dev.kagari.api.story.Step;

/** Knows a recorded menu again, and the option that was taken at it. It does not move the replay. */
interface ChoiceMatcher {
    /** Compares the choice at which the replay stands with the menu at a segment's stop. */
    StopMatch match(int segment, Step.Choice choice);

    /** Whether a segment's menu was no decision, because it had one option and hid none. */
    boolean wasPause(int segment);

    /** Whether a segment's menu is known to be nowhere in the story. */
    boolean isGone(int segment);

    /** Whether the choice is no decision, nor what is left of one, so that a replay may pass it. */
    boolean isPause(int segment, Step.Choice choice);

    /** Whether one menu that is like this one may ask several things, so that only its prompt says which. */
    boolean isShared(Step.Choice choice);
}
