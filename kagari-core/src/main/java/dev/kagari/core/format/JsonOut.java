package dev.kagari.core.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes the JSON of stored files, which leaves out nulls and empty lists. */
public final class JsonOut {
    /** Writes something. */
    @FunctionalInterface
    public interface Writer<T> {
        void write(JsonGenerator out, T value) throws IOException;
    }

    private JsonOut() {}

    /** One object a line, with the fields that the writer gives it. */
    public static <T> byte[] objects(List<T> values, Writer<T> fields) throws IOException {
        if (values.isEmpty()) {
            return new byte[0];
        }
        // In pieces, since a buffer that doubles would need three times a large state's size.
        var bytes = new ByteArrayBuilder();
        try (JsonGenerator out = ValueJson.factory().createGenerator(bytes).setRootValueSeparator(null)) {
            for (T value : values) {
                object(out, value, fields);
                out.writeRaw('\n');
            }
        }
        return bytes.toByteArray();
    }

    /** The first so many of some values, one a line. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Lines(byte[] bytes, int count) {}

    /** As {@link #objects}, but it stops before the first value that is past the budget or past a limit. */
    static <T> Lines linesWithin(long budget, List<T> values, Writer<T> fields) throws IOException {
        var bytes = new ByteArrayBuilder(0);
        int count = 0;
        try {
            for (T value : values) {
                byte[] line = objects(List.of(value), fields);
                if (bytes.size() + (long) line.length > budget) {
                    break;
                }
                bytes.write(line);
                count++;
            }
        } catch (Limits.Exceeded e) {
            return new Lines(bytes.toByteArray(), count);
        }
        return new Lines(bytes.toByteArray(), count);
    }

    public static <T> void object(JsonGenerator out, T value, Writer<T> fields) throws IOException {
        out.writeStartObject();
        fields.write(out, value);
        out.writeEndObject();
    }

    /** Writes values as fields of the object that is open. Their names are never tags, so they are not escaped. */
    static void fields(JsonGenerator out, Map<String, Value> values) throws IOException {
        for (Map.Entry<String, Value> field : values.entrySet()) {
            out.writeFieldName(field.getKey());
            ValueJson.TAGGED.write(out, field.getValue());
        }
    }

    static void optional(JsonGenerator out, String name, @Nullable String text) throws IOException {
        if (text != null) {
            out.writeStringField(name, text);
        }
    }

    public static <T> void list(JsonGenerator out, String name, Collection<T> items, Writer<T> writer)
            throws IOException {
        if (!items.isEmpty()) {
            out.writeArrayFieldStart(name);
            for (T item : items) {
                writer.write(out, item);
            }
            out.writeEndArray();
        }
    }

    public static <T> void map(JsonGenerator out, String name, Map<String, T> values, Writer<T> writer)
            throws IOException {
        out.writeObjectFieldStart(name);
        for (var field : new TreeMap<>(values).entrySet()) {
            out.writeFieldName(field.getKey());
            writer.write(out, field.getValue());
        }
        out.writeEndObject();
    }
}
