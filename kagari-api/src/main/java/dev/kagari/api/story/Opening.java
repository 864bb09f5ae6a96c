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
 */
public record Opening(long seed, @Nullable String entry, List<Value> arguments, Map<String, Value> variables) {}
