package dev.kagari.api.state;

import dev.kagari.api.Position;
import dev.kagari.api.StoryGame;
import dev.kagari.api.Value;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A story that is a part of a {@link SavedGame}: it has conversations, and remembers its variables and read counts
 * between them. Each step commits the whole game, so a save, a load or an undo moves the world and the dialogue
 * together. A conversation that is over is never replayed.
 *
 * <p>Use it from the game's thread. A call that fails leaves the dialogue as it was, and throws as a {@link StoryGame} does.
 */
public interface Dialogue {
    /** The end, while no conversation is under way. */
    Position position();

    /** Leaves any conversation, and begins one at a part of the story, such as an ink knot. */
    Position begin(String target, Value... arguments);

    /** Leaves the current line. */
    Position next();

    /** Takes an option of the current choice, counting from 0. */
    Position choose(int option);

    /** Breaks off the conversation. What it has done stays. */
    void end();

    /** The story's global variables, sorted by name. */
    Map<String, Value> variables();

    void set(String variable, Value value);

    /** Tells the observer of each change that a step makes. It may change the world, so a load or an undo tells it nothing. */
    void observe(String variable, Consumer<Value> observer);
}
