package dev.kagari.api;

/**
 * What a game does when its story ends, such as rolling the credits. It runs each time that live play arrives at the
 * end, within the call that got there, and never on a load or a rewind. It may use the game freely. What it throws
 * comes out of that call, with the game at the end.
 */
@FunctionalInterface
public interface ExitHandler {
    void exit(StoryGame game);
}
