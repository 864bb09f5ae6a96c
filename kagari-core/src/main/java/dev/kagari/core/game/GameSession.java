package dev.kagari.core.game;

/** A game of either kind, as Kagari needs it when it closes or the program exits. */
interface GameSession {
    void close();

    /** Hands over an autosave of what is new. */
    void autosaveAtExit();

    /** The same for a game that is likely to go on, from any thread. */
    void autosaveInterim();

    /** Stops the play time until the game next changes. */
    void pause();

    /** Waits for the saves that are under way. */
    void awaitSaves();
}
