package dev.kagari.cli.text;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.kagari.api.Value;
import dev.kagari.api.state.Variables;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;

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
            generator.writeStartObject();
            for (var field : reply.toMap().entrySet()) {
                generator.writeFieldName(field.getKey());
                if (field.getValue() instanceof Variables variables) {
                    write(variables, generator);
                } else {
                    WRITER.write(field.getValue(), generator);
                }
            }
            generator.writeEndObject();
        }
    }

    private static void write(Variables variables, JsonGenerator out) throws IOException {
        out.writeStartObject();
        for (Map.Entry<String, Value> variable : variables.entrySet()) {
            out.writeFieldName(variable.getKey());
            ValueJson.TAGGED.write(out, variable.getValue());
        }
        out.writeEndObject();
    }
}
