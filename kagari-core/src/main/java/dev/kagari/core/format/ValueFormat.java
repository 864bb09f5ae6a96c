package dev.kagari.core.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.Value;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kinds of value that a story takes, as JSON. */
final class ValueFormat {
    private static final String REAL = "$real";

    private ValueFormat() {}

    static void write(JsonGenerator out, Value value) throws IOException {
        if (!suitsAStory(value)) {
            throw new IOException("A story's save holds only null, booleans, numbers of 64 bits, text and lists.");
        }
        ValueJson.TAGGED.write(out, value);
    }

    private static boolean suitsAStory(Value value) {
        return value instanceof Value.Items items
                ? items.values().stream().allMatch(ValueFormat::suitsAStory)
                : value instanceof Value.Int
                        || value instanceof Value.Bool
                        || value instanceof Value.Text
                        || value instanceof Value.Real
                        || value instanceof Value.Null;
    }

    static Value read(@Nullable Object json) throws UnreadableException {
        if (json == null) {
            return Value.NULL;
        } else if (json instanceof Boolean truth) {
            return Value.of(truth.booleanValue());
        } else if (json instanceof Integer || json instanceof Long) {
            return Value.of(((Number) json).longValue());
        } else if (json instanceof Double number) {
            return Value.of(number.doubleValue());
        } else if (json instanceof String text) {
            return Value.of(text);
        } else if (json instanceof List<?> list) {
            var items = new ArrayList<Value>();
            for (Object item : list) {
                items.add(read(item));
            }
            return new Value.Items(items);
        }
        return switch (JsonFields.of(json).text(REAL)) {
            case "NaN" -> Value.of(Double.NaN);
            case "Infinity" -> Value.of(Double.POSITIVE_INFINITY);
            case "-Infinity" -> Value.of(Double.NEGATIVE_INFINITY);
            default -> throw JsonFields.wrong(REAL);
        };
    }

    static Map<String, Value> readAll(JsonFields values) throws UnreadableException {
        return values.each(name -> read(values.any(name)));
    }
}
