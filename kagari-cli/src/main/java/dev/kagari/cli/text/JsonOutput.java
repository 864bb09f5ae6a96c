package dev.kagari.cli.text;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.kagari.api.Value;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the command's JSON. */
public final class JsonOutput {
    private static final JSON WRITER = JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES);

    private JsonOutput() {}

    public static String compact(Object value) throws IOException {
        return WRITER.asString(value);
    }

    public static String pretty(Object value) throws IOException {
        return WRITER.with(JSON.Feature.PRETTY_PRINT_OUTPUT).asString(value);
    }

    /** Straight to the output, since a long game's backlog is too large to hold as one text. */
    public static void write(JsonObject reply, Writer out) throws IOException {
        try (JsonGenerator generator = ValueJson.factory().createGenerator(new SurrogateEscaper(out))) {
            write(reply.toMap(), generator);
        }
    }

    private static void write(@Nullable Object json, JsonGenerator out) throws IOException {
        if (json instanceof Value value) {
            ValueJson.TAGGED.write(out, value);
        } else if (json instanceof Map<?, ?> fields) {
            out.writeStartObject();
            for (Map.Entry<?, ?> field : fields.entrySet()) {
                out.writeFieldName(String.valueOf(field.getKey()));
                write(field.getValue(), out);
            }
            out.writeEndObject();
        } else if (json instanceof List<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(item, out);
            }
            out.writeEndArray();
        } else {
            WRITER.write(json, out);
        }
    }
}
