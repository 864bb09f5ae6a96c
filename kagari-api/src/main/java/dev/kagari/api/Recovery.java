package dev.kagari.api;

/** How far a {@linkplain StoryGame#recover recovery} has come. None has changed the stored save. */
public sealed interface Recovery {
    /** The game has reached the saved step. */
    record Arrived(LoadResult.Loaded loaded) implements Recovery {}

    /**
     * The game stands where the save stops fitting. Let the player decide, and then {@link StoryGame#resume}.
     *
     * @param remaining how many of the save's selections and answers have not been used
     */
    record Waiting(Position position, int remaining, Divergence why) implements Recovery {}

    /** Not even the save's beginning fits, and the game is as it was. */
    record Failed(Divergence divergence) implements Recovery {}
}
