package dev.kagari.api.story;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a story holds, as far as can be told without playing it. A check measures coverage and judges migrations by it.
 *
 * @param names all that a rename can lead to
 * @param entries where a game can start, each with the names of its parameters
 */
public record Outline(Set<String> names, List<Arm> options, Map<String, List<String>> entries) {
    /** For an engine that cannot tell. */
    public static final Outline UNKNOWN = new Outline(Set.of(), List.of(), Map.of());

    /**
     * An option as it is written.
     *
     * @param choice the ID of its choice, or null if that has none
     * @param id as a step would give it
     * @param text null if it is worked out in play
     */
    public record Arm(
            String place,
            @Nullable String choice,
            String id,
            @Nullable String text) {}
}
