package dev.kagari.api.story;

import dev.kagari.api.CallResult;
import dev.kagari.api.Screen;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import java.util.Map;

/**
 * One playing of a story, used by one thread at a time. Two methods are required.
 *
 * <p>Any method may throw {@link StoryException}, or {@link IllegalArgumentException} for a name or value that the
 * story does not accept. Core then discards the run, so a run need not repair itself.
 */
public interface Run {
    /** Runs to the next step. Called at the start, at a line, and after a selection, an answer or a moving command. */
    Step advance();

    /** Takes an option of the current choice, by its index in the step. */
    void choose(int option);

    /** Takes the answer to the current question. */
    default void answer(String text) {
        throw new IllegalArgumentException("This story asks no questions.");
    }

    /** Carries out a command of the host, or refuses it. Only a call has a result that matters. */
    default CallResult perform(Command command) {
        throw new IllegalArgumentException("This story takes no commands from the game.");
    }

    /** The global variables, in a map that later steps do not change. A load compares them with the saved ones. */
    default Map<String, Value> variables() {
        return Map.of();
    }

    default Screen screen() {
        return Screen.EMPTY;
    }
}
