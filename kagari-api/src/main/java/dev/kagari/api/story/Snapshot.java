package dev.kagari.api.story;

/** The state of a run at one step. Immutable. */
@FunctionalInterface
public interface Snapshot {
    /** Encodes the state. It is called later and on another thread, so it must work on a copy that was made with the snapshot. Do not change the result. */
    byte[] bytes();
}
