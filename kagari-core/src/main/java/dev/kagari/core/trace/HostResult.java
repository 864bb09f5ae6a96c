package dev.kagari.core.trace;

import dev.kagari.api.Value;
import dev.kagari.api.story.Host;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that a story made to its host.
 *
 * @param value the result, or null if the story's own stand-in ran
 */
public record HostResult(
        String function, List<Value> arguments, @Nullable Value value) {
    public boolean answers(Host.Request request) {
        return function.equals(request.function()) && arguments.equals(request.arguments());
    }
}
