package dev.kagari.api.wiring;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A provider's name with its settings, as they would be written in a wiring file; or an object of the deployer's own.
 *
 * @param <T> what the provider makes, such as a {@code Backend} or a {@code Timing}
 * @param object null unless it stands in for a provider
 */
public record Part<T>(
        String type, Map<String, String> settings, @Nullable T object) {
    public Part {
        settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
    }

    public static <T> Part<T> of(String type) {
        return new Part<>(type, Map.of(), null);
    }

    /** An object under a name, which drawings and errors show. Saves record a codec's name, so never change that. */
    public static <T> Part<T> of(String name, T object) {
        return new Part<>(name, Map.of(), requireNonNull(object));
    }

    public Part<T> with(String setting, Object value) {
        var more = new LinkedHashMap<>(settings);
        more.put(setting, value.toString());
        return new Part<>(type, more, object);
    }

    /** Without the values, which may be secret. */
    @Override
    public String toString() {
        return type + settings.keySet();
    }
}
