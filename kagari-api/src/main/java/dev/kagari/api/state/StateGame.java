package dev.kagari.api.state;

/** A game whose state is its variables. Thread-safe. An engine needs only {@code game::commit}. */
public interface StateGame extends Timeline {
    /** Makes this the current moment and returns at once. Encoding and writing happen on other threads. */
    void commit(Moment moment);
}
