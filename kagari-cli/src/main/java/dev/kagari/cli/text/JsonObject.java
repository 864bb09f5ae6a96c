package dev.kagari.cli.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object that keeps its fields in order. */
public final class JsonObject {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    public JsonObject with(String name, @Nullable Object value) {
        values.put(name, value);
        return this;
    }

    public JsonObject withAny(String name, List<?> items) {
        return items.isEmpty() ? this : with(name, items);
    }

    public Map<String, @Nullable Object> toMap() {
        return values;
    }
}
