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
 * @param streams the key that each stream of random numbers has had in this game, as {@link Run#streams} gave them
 * @param rules for an engine that has changed how stories play: the revision under which this game began, from 0
 */
public record Opening(
        long seed,
        @Nullable String entry,
        List<Value> arguments,
        Map<String, Value> variables,
        Map<String, Long> streams,
        int rules) {
    /** Of a game that has not been {@linkplain Story#resolve resolved} yet. */
    public Opening(
            long seed,
            @Nullable String entry,
            List<Value> arguments,
            Map<String, Value> variables,
            Map<String, Long> streams) {
        this(seed, entry, arguments, variables, streams, 0);
    }

    public Opening withStreams(Map<String, Long> keys) {
        return new Opening(seed, entry, arguments, variables, keys, rules);
    }

    public Opening withArguments(List<Value> others) {
        return new Opening(seed, entry, others, variables, streams, rules);
    }

    public Opening withRules(int revision) {
        return new Opening(seed, entry, arguments, variables, streams, revision);
    }
}
