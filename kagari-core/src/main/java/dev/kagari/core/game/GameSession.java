package dev.kagari.core.game;

/** A game of either kind, as Kagari needs it when it closes or the program exits. */
interface GameSession {
    void close();

    /** Commits what is new. A game that commits every change has nothing to do. */
    default void autosaveAtExit() throws InterruptedException {}
}
