package dev.kagari.api.story;

/** The state of a run at one step. Immutable. */
@FunctionalInterface
public interface Snapshot {
    /** Encodes the state. It is called off the game's thread, so slow work belongs here. Do not change the result. */
    byte[] bytes();
}
