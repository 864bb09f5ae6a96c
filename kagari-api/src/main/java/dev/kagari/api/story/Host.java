package dev.kagari.api.story;

import dev.kagari.api.Value;
import java.util.List;
import java.util.Optional;

/** A run's only way to the outside. In a replay it answers from the trace and drops the effects. */
public interface Host {
    /**
     * Calls a function of the game. A run must ask once for each call that the story makes, and never on speculation.
     *
     * @return the result, or empty if the game has no such function, so that the story's own stand-in should run
     */
    Optional<Value> call(Request request);

    /** Reports a write to meta. */
    void emit(Effect effect);

    /**
     * A call of one of the game's functions.
     *
     * @param resultUsed false if the story discards the result, so that a replay can do without one
     * @param hasStandIn whether the story can answer the call itself
     */
    record Request(String function, List<Value> arguments, boolean resultUsed, boolean hasStandIn) {}
}
