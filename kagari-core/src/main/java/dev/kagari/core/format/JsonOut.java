package dev.kagari.core.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes the JSON of stored files, which leaves out nulls and empty lists. */
final class JsonOut {
    /** Writes something. */
    @FunctionalInterface
    interface Writer<T> {
        void write(JsonGenerator out, T value) throws IOException;
    }

    private static final JsonFactory GENERATORS = new JsonFactory().setRootValueSeparator(null);

    private JsonOut() {}

    /** One object a line, with the fields that the writer gives it. */
    static <T> byte[] objects(List<T> values, Writer<T> fields) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = GENERATORS.createGenerator(bytes)) {
            for (T value : values) {
                object(out, value, fields);
                out.writeRaw('\n');
            }
        }
        return bytes.toByteArray();
    }

    static <T> void object(JsonGenerator out, T value, Writer<T> fields) throws IOException {
        out.writeStartObject();
        fields.write(out, value);
        out.writeEndObject();
    }

    static void optional(JsonGenerator out, String name, @Nullable String text) throws IOException {
        if (text != null) {
            out.writeStringField(name, text);
        }
    }

    static <T> void list(JsonGenerator out, String name, Collection<T> items, Writer<T> writer) throws IOException {
        if (!items.isEmpty()) {
            out.writeArrayFieldStart(name);
            for (T item : items) {
                writer.write(out, item);
            }
            out.writeEndArray();
        }
    }

    static <T> void map(JsonGenerator out, String name, Map<String, T> values, Writer<T> writer) throws IOException {
        out.writeObjectFieldStart(name);
        for (var field : new TreeMap<>(values).entrySet()) {
            out.writeFieldName(field.getKey());
            writer.write(out, field.getValue());
        }
        out.writeEndObject();
    }
}
