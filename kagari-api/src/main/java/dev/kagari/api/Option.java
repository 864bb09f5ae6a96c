package dev.kagari.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One option of a choice.
 *
 * @param stable whether the author gave the ID, so that it outlives patches. Any other ID ends in {@code #n}, the
 *     option's position in the source, hidden options counted
 * @param value what taking it yields in the story, if that is a constant. A reworded option still yields the same
 */
public record Option(
        String id,
        boolean stable,
        String text,
        List<String> tags,
        @Nullable String value) {}
