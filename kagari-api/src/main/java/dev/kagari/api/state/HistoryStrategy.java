package dev.kagari.api.state;

/** Decides what a history keeps of each moment but the current one. Thread-safe. */
@FunctionalInterface
public interface HistoryStrategy {
    /** Makes what is needed to get from a moment to its neighbour. It runs on the game's thread. */
    Link link(Moment from, Moment to);

    /** The way from one moment to another. Immutable. */
    @FunctionalInterface
    interface Link {
        /** Given the moment that the link was made from, returns exactly the other. */
        Moment follow(Moment from);
    }
}
