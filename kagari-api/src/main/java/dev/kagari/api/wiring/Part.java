package dev.kagari.api.wiring;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A provider's name with its settings, as they would be written in a wiring file.
 *
 * @param <T> what the provider makes, such as a {@code Backend} or a {@code Timing}
 */
public record Part<T>(String type, Map<String, String> settings) {
    public Part {
        settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
    }

    public static <T> Part<T> of(String type) {
        return new Part<>(type, Map.of());
    }

    public Part<T> with(String setting, Object value) {
        var more = new LinkedHashMap<>(settings);
        more.put(setting, value.toString());
        return new Part<>(type, more);
    }

    /** Without the values, which may be secret. */
    @Override
    public String toString() {
        return type + settings.keySet();
    }
}
