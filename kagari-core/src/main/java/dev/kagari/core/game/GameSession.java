package dev.kagari.core.game;

/** A game of either kind, as Kagari needs it when it closes or the program exits. */
interface GameSession {
    void close();

    /** Hands over an autosave of what is new. */
    void autosaveAtExit();
}
