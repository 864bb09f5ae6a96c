package dev.kagari.core.wiring;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What providers may know of the application.
 *
 * @param host gives the application's object of a type, or null
 */
record HostContext(Path dataFolder, Function<Class<?>, @Nullable Object> host) {
    /** With a visit's own objects, which come first. */
    HostContext with(Map<Class<?>, Object> provided) {
        return new HostContext(dataFolder, type -> provided.containsKey(type) ? provided.get(type) : host.apply(type));
    }
}
