package dev.kagari.api.story;

import dev.kagari.api.CallResult;
import dev.kagari.api.Screen;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One playing of a story, used by one thread at a time.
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
    void answer(String text);

    /** Carries out a command of the host. Only a call has a result that matters. */
    CallResult perform(Command command);

    /** The global variables, in a map that later steps do not change. */
    Map<String, Value> variables();

    Screen screen();

    /** The same screen, with each render that it takes run through {@code renders}. */
    default Screen screen(Renders renders) {
        return screen();
    }

    /** Where the current step is written, as indexes of {@link Story#sites}. A step may be made of several. */
    default List<Integer> sites() {
        return List.of();
    }

    /** The keys of the opening's streams of random numbers, and of those drawn from since, if the engine has any. */
    default Map<String, Long> streams() {
        return Map.of();
    }

    /** Captures the run at its current step, or declines if it cannot do so faithfully. */
    default Optional<Snapshot> snapshot() {
        return Optional.empty();
    }

    /** The IDs of the {@linkplain Landmark landmarks} of the current choice's options, if the story has landmarks. */
    default List<String> optionLandmarks() {
        return List.of();
    }

    /** The ID of the current line's landmark or, at the end, that of the line before. */
    default Optional<String> lineLandmark() {
        return Optional.empty();
    }

    /** Captures the run as it was at the end of that line. Only {@link Story#carry} and {@link Story#placesIn} get it. */
    default Optional<Snapshot> lineSnapshot() {
        return Optional.empty();
    }
}
