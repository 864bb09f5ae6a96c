package dev.kagari.core.trace;

/** A segment, and the input that the story got at its end. */
public record Turn(Segment segment, Input input) {
    /** Whether the input was the player's. */
    public boolean isDecision() {
        return !(input instanceof Input.HostCommand);
    }
}
