package dev.kagari.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.kagari.api.Value;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;

record ValueWriter(JsonGenerator out, boolean tagged) {
    // As JavaScript writes them, with milliseconds even if they are zero.
    private static final DateTimeFormatter MILLISECONDS =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    void write(Value value, int depth) throws IOException {
        Limits.checkDepth(depth);
        if (value instanceof Value.Int number) {
            out.writeNumber(number.value());
        } else if (value instanceof Value.Text text) {
            out.writeString(text.value());
        } else if (value instanceof Value.Bool truth) {
            out.writeBoolean(truth.value());
        } else if (value instanceof Value.Real number && Double.isFinite(number.value())) {
            out.writeNumber(number.value());
        } else if (value instanceof Value.Fields fields) {
            out.writeStartObject();
            for (Map.Entry<String, Value> field : fields.values().entrySet()) {
                out.writeFieldName(tagged && field.getKey().startsWith("$") ? "$" + field.getKey() : field.getKey());
                write(field.getValue(), depth + 1);
            }
            out.writeEndObject();
        } else if (value instanceof Value.Items items) {
            writeAll(items.values(), depth);
        } else if (value instanceof Value.Null) {
            out.writeNull();
        } else if (value instanceof Value.Big number) {
            String digits = number.value().toString();
            Limits.checkDigits(digits);
            out.writeNumber(digits);
        } else if (tagged) {
            out.writeStartObject();
            writeTag(value, depth);
            out.writeEndObject();
        } else {
            throw new IllegalArgumentException(
                    "Plain JSON cannot hold this " + value.getClass().getSimpleName() + ".");
        }
    }

    private void writeTag(Value value, int depth) throws IOException {
        if (value instanceof Value.Real number) {
            out.writeStringField("$real", Double.toString(number.value()));
        } else if (value instanceof Value.Date date) {
            Instant instant = date.value();
            out.writeStringField(
                    "$date",
                    instant.truncatedTo(ChronoUnit.MILLIS).equals(instant)
                            ? MILLISECONDS.format(instant)
                            : instant.toString());
        } else if (value instanceof Value.Members members) {
            out.writeFieldName("$set");
            writeAll(members.values(), depth);
        } else if (value instanceof Value.Pairs pairs) {
            out.writeArrayFieldStart("$map");
            for (Map.Entry<Value, Value> pair : pairs.values().entrySet()) {
                writeAll(List.of(pair.getKey(), pair.getValue()), depth);
            }
            out.writeEndArray();
        } else {
            out.writeFieldName("$opaque");
            write(((Value.Opaque) value).description(), depth + 1);
        }
    }

    private void writeAll(Collection<Value> values, int depth) throws IOException {
        out.writeStartArray();
        for (Value value : values) {
            write(value, depth + 1);
        }
        out.writeEndArray();
    }
}
