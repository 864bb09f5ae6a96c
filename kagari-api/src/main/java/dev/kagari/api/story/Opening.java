package dev.kagari.api.story;

import dev.kagari.api.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a story's first step.
 *
 * @param entry the scene to start at, or null for the story's own beginning
 * @param variables global variables to set before the first step
 * @param streams the key that each stream of random numbers has had in this game, as {@link StreamedRun#streams} gave them
 */
public record Opening(
        long seed,
        @Nullable String entry,
        List<Value> arguments,
        Map<String, Value> variables,
        Map<String, Long> streams) {
    public Opening withStreams(Map<String, Long> keys) {
        return new Opening(seed, entry, arguments, variables, keys);
    }

    public Opening withArguments(List<Value> others) {
        return new Opening(seed, entry, others, variables, streams);
    }
}
