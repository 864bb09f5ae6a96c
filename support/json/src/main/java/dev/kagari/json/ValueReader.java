package dev.kagari.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.kagari.api.Value;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads values from one parser. What repeats, such as small numbers and the names of like objects, is held once. */
public final class ValueReader {
    private static final int REMEMBERED = 1024;
    private static final Value TRUE = Value.of(true);
    private static final Value FALSE = Value.of(false);

    private final JsonParser in;
    private final boolean tagged;
    private final @Nullable Value[] scalars = new Value[REMEMBERED];
    private final Map<List<String>, Value.Fields> shapes = new HashMap<>();

    ValueReader(JsonParser in, boolean tagged) {
        this.in = in;
        this.tagged = tagged;
    }

    /** Reads the value that begins at the next token. */
    public Value next() throws IOException {
        in.nextToken();
        return current();
    }

    /** Reads the value that begins at the parser's token. */
    public Value current() throws IOException {
        return read(0);
    }

    /** Words a parser's failure as a phrase that says what is wrong and where. */
    public static IOException explain(JsonProcessingException failure) {
        if (failure instanceof StreamConstraintsException) {
            return new Limits.Exceeded(String.format(
                    "it has a number of more than %s digits, or values nested more than %s deep",
                    Limits.DIGITS, Limits.DEPTH));
        }
        JsonLocation at = failure.getLocation();
        String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        String why = failure.getOriginalMessage().split(": | \\(", 2)[0];
        return new IOException("its JSON is not valid" + where + ": " + why, failure);
    }

    private Value read(int depth) throws IOException {
        Limits.checkDepth(depth);
        JsonToken token = in.currentToken();
        if (token == null) {
            throw new IOException("its JSON is missing");
        }
        return switch (token) {
            case VALUE_NULL -> Value.NULL;
            case VALUE_TRUE -> TRUE;
            case VALUE_FALSE -> FALSE;
            case VALUE_STRING -> shared(Value.of(in.getText()));
            case VALUE_NUMBER_INT ->
                in.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? Value.of(in.getBigIntegerValue())
                        : shared(Value.of(in.getLongValue()));
            case VALUE_NUMBER_FLOAT -> {
                if (Double.isInfinite(in.getDoubleValue())) {
                    throw new IOException("the number " + in.getText() + " is too large for a real");
                }
                yield shared(Value.of(in.getDoubleValue()));
            }
            case START_ARRAY -> new Value.Items(readItems(depth));
            case START_OBJECT -> readObject(depth);
            default -> throw new IOException("a value is missing from its JSON");
        };
    }

    private List<Value> readItems(int depth) throws IOException {
        var items = new ArrayList<Value>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(depth + 1));
        }
        return items;
    }

    private Value readObject(int depth) throws IOException {
        var names = new ArrayList<String>();
        var values = new ArrayList<Value>();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            in.nextToken();
            boolean dollar = tagged && name.startsWith("$");
            if (dollar && !name.startsWith("$$")) {
                Value value = readTag(name, depth);
                if (!names.isEmpty() || in.nextToken() != JsonToken.END_OBJECT) {
                    throw new IOException(name + " must be the only key of its object");
                }
                return value;
            }
            names.add(dollar ? name.substring(1) : name);
            values.add(read(depth + 1));
        }
        return objectOf(names, values);
    }

    private Value objectOf(List<String> names, List<Value> values) {
        Value.Fields alike = shapes.get(names);
        if (alike != null) {
            return alike.withValues(values);
        }
        var fields = new LinkedHashMap<String, Value>();
        for (int i = 0; i < names.size(); i++) {
            fields.put(names.get(i), values.get(i));
        }
        Value.Fields object = Value.fields(fields);
        if (shapes.size() == REMEMBERED) {
            shapes.clear();
        }
        if (fields.size() == names.size()) {
            shapes.put(names, object);
        }
        return object;
    }

    private Value readTag(String tag, int depth) throws IOException {
        switch (tag) {
            case "$date" -> {
                try {
                    return Value.of(Instant.parse(in.getText()));
                } catch (DateTimeParseException e) {
                    throw new IOException("$date needs a text such as \"2026-01-02T03:04:05.006Z\"", e);
                }
            }
            case "$real" -> {
                if (!List.of("NaN", "Infinity", "-Infinity").contains(in.getText())) {
                    throw new IOException("$real needs \"NaN\", \"Infinity\" or \"-Infinity\"");
                }
                return Value.of(Double.parseDouble(in.getText()));
            }
            case "$set" -> {
                requireList("$set needs a list");
                return Value.members(readItems(depth));
            }
            case "$map" -> {
                return readPairs(depth);
            }
            case "$opaque" -> {
                return new Value.Opaque(read(depth + 1));
            }
            default ->
                throw new IOException(String.format(
                        "%s is not $date, $set, $map or $opaque; write an object's own key as $%s", tag, tag));
        }
    }

    private Value readPairs(int depth) throws IOException {
        String need = "$map needs a list of [key, value] pairs";
        requireList(need);
        var keys = new ArrayList<Value>();
        var values = new ArrayList<Value>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            requireList(need);
            List<Value> pair = readItems(depth);
            if (pair.size() != 2) {
                throw new IOException(need);
            }
            keys.add(pair.get(0));
            values.add(pair.get(1));
        }
        Value.Pairs pairs = Value.pairs(keys, values);
        if (pairs.values().size() < keys.size()) {
            throw new IOException("$map has a key twice");
        }
        return pairs;
    }

    private void requireList(String otherwise) throws IOException {
        if (in.currentToken() != JsonToken.START_ARRAY) {
            throw new IOException(otherwise);
        }
    }

    private Value shared(Value scalar) {
        int slot = scalar.hashCode() & (REMEMBERED - 1);
        Value known = scalars[slot];
        if (known != null && known.equals(scalar)) {
            return known;
        }
        scalars[slot] = scalar;
        return scalar;
    }
}
