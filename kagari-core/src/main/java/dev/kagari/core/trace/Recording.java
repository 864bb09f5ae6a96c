package dev.kagari.core.trace;

import dev.kagari.api.Value;
import dev.kagari.api.story.Snapshot;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The body of a story game's save.
 *
 * @param variables the story's global variables at the saved step
 * @param lineSnapshot if the saved step is a line or the end, the state at the end of the last line; only for carrying
 */
public record Recording(
        String engine,
        String scriptHash,
        StoryFingerprint story,
        Trace trace,
        @Nullable ChoiceSnapshot bookmark,
        @Nullable Snapshot lineSnapshot,
        Map<String, Value> variables) {}
