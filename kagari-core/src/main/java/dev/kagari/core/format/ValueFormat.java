package dev.kagari.core.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values as JSON. A number with a point or an exponent is a real; one that JSON lacks is {@code {"$real": "NaN"}}. */
final class ValueFormat {
    private static final String REAL = "$real";

    private ValueFormat() {}

    static void write(JsonGenerator out, Value value) throws IOException {
        if (value instanceof Value.Bool truth) {
            out.writeBoolean(truth.value());
        } else if (value instanceof Value.Int number) {
            out.writeNumber(number.value());
        } else if (value instanceof Value.Real number && Double.isFinite(number.value())) {
            out.writeNumber(number.value());
        } else if (value instanceof Value.Real number) {
            JsonOut.object(out, Double.toString(number.value()), (same, name) -> same.writeStringField(REAL, name));
        } else if (value instanceof Value.Text text) {
            out.writeString(text.value());
        } else if (value instanceof Value.Items items) {
            out.writeStartArray();
            for (Value item : items.values()) {
                write(out, item);
            }
            out.writeEndArray();
        } else {
            out.writeNull();
        }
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
        return switch (Fields.of(json).text(REAL)) {
            case "NaN" -> Value.of(Double.NaN);
            case "Infinity" -> Value.of(Double.POSITIVE_INFINITY);
            case "-Infinity" -> Value.of(Double.NEGATIVE_INFINITY);
            default -> throw Fields.wrong(REAL);
        };
    }

    static Map<String, Value> readAll(Fields values) throws UnreadableException {
        return values.each(name -> read(values.any(name)));
    }
}
