package dev.kagari.acceptance.generated;

import dev.kagari.api.LoadResult;

/** What became of one save. */
enum Outcome {
    EXACT("exact"),
    APPROXIMATE("approx."),
    CARRIED("carried"),
    /** Refused, although the saved place exists. */
    REFUSED("refused"),
    /** Refused, and the saved place is gone. */
    GONE("gone"),
    WRONG_PLACE("place!"),
    WRONG_DECISION("decision!"),
    /** An old roll or external result has changed, or has gone to a new call. */
    WRONG_ROLL("roll!"),
    /** A carried game's backlog lacks what the player has read. */
    BROKEN_BACKLOG("backlog!"),
    /** The load threw an exception. */
    CRASHED("crash!");

    final String heading;

    Outcome(String heading) {
        this.heading = heading;
    }

    static Outcome of(LoadResult.Landing landing) {
        return valueOf(landing.name());
    }

    boolean isBack() {
        return this == EXACT || this == APPROXIMATE || this == CARRIED;
    }

    boolean isWrong() {
        return !isBack() && this != REFUSED && this != GONE;
    }
}
