package dev.kagari.core.replay;

import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Stop;
import org.jspecify.annotations.Nullable;

/**
 * Where a replay stopped.
 *
 * @param segment the index of the recorded segment whose stop it could not find
 * @param stop that stop, in today's names
 * @param found the step at which the story stood, if it had begun
 * @param foundIsRecorded whether that step is a later stop of the save, so that the missing one was merely taken out
 * @param foundIsItsChoice whether that step is the stop's own choice, without the option taken
 */
public record DivergencePoint(
        int segment,
        Stop stop,
        @Nullable Input input,
        @Nullable Step found,
        boolean foundIsRecorded,
        boolean foundIsItsChoice) {}
