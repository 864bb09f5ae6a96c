package dev.kagari.core.trace;

import dev.kagari.api.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The body of a story game's save.
 *
 * @param variables the story's global variables at the saved step
 */
public record Recording(
        String engine,
        String scriptHash,
        Trace trace,
        @Nullable Bookmark bookmark,
        Map<String, Value> variables) {}
