package dev.kagari.core.replay;

import dev.kagari.api.story.Step;

/** Knows a recorded menu again, and the option that was taken at it. It does not move the replay. */
interface ChoiceMatcher {
    /** Compares the choice at which the replay stands with the menu at a route's stop. */
    Match match(int route, Step.Choice choice);

    /** Whether a route's menu was no decision, because it had one option and hid none. */
    boolean wasPause(int route);

    /** Whether a route's menu is known to be nowhere in the story. */
    boolean isGone(int route);

    /** Whether the choice is no decision, nor what is left of one, so that a replay may pass it. */
    boolean isPause(int route, Step.Choice choice);

    /** Whether one menu that is like this one may ask several things, so that only its prompt says which. */
    boolean isShared(Step.Choice choice);
}
