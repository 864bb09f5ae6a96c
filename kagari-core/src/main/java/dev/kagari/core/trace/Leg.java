package dev.kagari.core.trace;

/** A route, and the input that the story got at its end. */
public record Leg(Route route, Input input) {
    /** Whether the input was the player's. */
    public boolean isDecision() {
        return !(input instanceof Input.Order);
    }
}
