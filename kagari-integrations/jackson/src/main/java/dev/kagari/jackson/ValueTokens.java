package dev.kagari.jackson;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.ObjectCodec;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Values as Jackson's tokens. A kind that JSON lacks is one embedded token, which stays whole when Jackson buffers an
 * object to look for its type ID.
 */
final class ValueTokens {
    private ValueTokens() {}

    /** A parser at the value's first token. */
    static JsonParser of(Value value, ObjectCodec codec) throws IOException {
        var buffer = new TokenBuffer(null, false);
        write(value, buffer, 0);
        JsonParser in = buffer.asParser(codec);
        in.nextToken();
        return in;
    }

    /** Reads the value that begins at the parser's token. */
    static Value read(JsonParser in) throws IOException {
        return switch (in.currentToken()) {
            case VALUE_NULL -> Value.NULL;
            case VALUE_TRUE, VALUE_FALSE -> Value.of(in.getBooleanValue());
            case VALUE_STRING -> Value.of(in.getText());
            case VALUE_NUMBER_INT -> Value.of(in.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> Value.of(in.getDoubleValue());
            case VALUE_EMBEDDED_OBJECT -> (Value) in.getEmbeddedObject();
            case START_ARRAY -> readItems(in);
            default -> readFields(in);
        };
    }

    private static Value readItems(JsonParser in) throws IOException {
        var items = new ArrayList<Value>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(in));
        }
        return new Value.Items(items);
    }

    private static Value readFields(JsonParser in) throws IOException {
        var fields = new LinkedHashMap<String, Value>();
        // Jackson may have entered the object already.
        if (in.hasToken(JsonToken.START_OBJECT)) {
            in.nextToken();
        }
        for (; in.hasToken(JsonToken.FIELD_NAME); in.nextToken()) {
            String name = in.currentName();
            in.nextToken();
            fields.put(name, read(in));
        }
        return Value.fields(fields);
    }

    private static void write(Value value, TokenBuffer out, int depth) throws IOException {
        Limits.checkDepth(depth);
        if (value instanceof Value.Fields fields) {
            out.writeStartObject();
            for (Map.Entry<String, Value> field : fields.values().entrySet()) {
                out.writeFieldName(field.getKey());
                write(field.getValue(), out, depth + 1);
            }
            out.writeEndObject();
        } else if (value instanceof Value.Items items) {
            out.writeStartArray();
            for (Value item : items.values()) {
                write(item, out, depth + 1);
            }
            out.writeEndArray();
        } else if (value instanceof Value.Int number) {
            out.writeNumber(number.value());
        } else if (value instanceof Value.Big number) {
            out.writeNumber(number.value());
        } else if (value instanceof Value.Real number) {
            out.writeNumber(number.value());
        } else if (value instanceof Value.Text text) {
            out.writeString(text.value());
        } else if (value instanceof Value.Bool truth) {
            out.writeBoolean(truth.value());
        } else if (value instanceof Value.Null) {
            out.writeNull();
        } else {
            out.writeEmbeddedObject(value);
        }
    }
}
