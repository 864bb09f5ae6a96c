package dev.kagari.json;

import dev.kagari.api.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks into values whose shape is not to be trusted. */
public final class UntrustedValues {
    private UntrustedValues() {}

    /** A field, or null if it is missing or the value is no object. */
    public static @Nullable Value field(@Nullable Value object, String name) {
        return object instanceof Value.Fields fields ? fields.values().get(name) : null;
    }

    /** The fields of an object, or none for any other value. */
    public static Map<String, Value> fields(@Nullable Value object) {
        return object instanceof Value.Fields fields ? fields.values() : Map.of();
    }

    /** The items of a list, or none for any other value. */
    public static List<Value> items(@Nullable Value list) {
        return list instanceof Value.Items items ? items.values() : List.of();
    }

    /** A piece of a save, short and plain enough for a message. */
    public static String quote(String text) {
        String shown = text.length() > 60 ? text.substring(0, 60) + "…" : text;
        return '"' + shown.replaceAll("[\\p{Cc}\\p{Cs}]", "?") + '"';
    }
}
