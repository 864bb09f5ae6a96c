package dev.kagari.jackson;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.Base64Variant;
import com.fasterxml.jackson.core.ObjectCodec;
import com.fasterxml.jackson.core.base.GeneratorBase;
import com.fasterxml.jackson.core.io.IOContext;
import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a value of what Jackson writes. */
final class ValueGenerator extends GeneratorBase {
    /** A list, set, object or map that has begun. */
    private record Open(boolean isSet, List<Value> keys, List<Value> values) {}

    private final Deque<Open> open = new ArrayDeque<>();
    private final int depth;
    private Value result = Value.NULL;

    ValueGenerator(ObjectCodec codec, int depth) {
        super(0, codec, (IOContext) null);
        this.depth = depth;
    }

    Value result() {
        return result;
    }

    ValueGenerator forKey() {
        return new ValueGenerator(getCodec(), depth + open.size());
    }

    void writeKey(Value key) {
        open.element().keys().add(key);
    }

    @Override
    public void writeStartArray() {
        begin(false);
    }

    @Override
    public void writeStartArray(Object source) {
        begin(source instanceof Set);
    }

    @Override
    public void writeStartArray(Object source, int size) {
        writeStartArray(source);
    }

    @Override
    public void writeEndArray() {
        Open ended = open.pop();
        if (ended.isSet()) {
            Value.Members set = Value.members(ended.values());
            requireAllKept(ended, set.values().size());
            add(set);
        } else {
            add(new Value.Items(ended.values()));
        }
    }

    @Override
    public void writeStartObject() {
        begin(false);
    }

    @Override
    public void writeEndObject() {
        Open ended = open.pop();
        if (ended.keys().stream().allMatch(Value.Text.class::isInstance)) {
            var fields = new LinkedHashMap<String, Value>();
            for (int i = 0; i < ended.keys().size(); i++) {
                fields.put(ended.keys().get(i).asText(), ended.values().get(i));
            }
            requireAllKept(ended, fields.size());
            add(Value.fields(fields));
        } else {
            Value.Pairs map = Value.pairs(ended.keys(), ended.values());
            requireAllKept(ended, map.values().size());
            add(map);
        }
    }

    @Override
    public void writeFieldName(String name) {
        writeKey(Value.of(name));
    }

    @Override
    public void writeEmbeddedObject(Object object) throws IOException {
        if (object instanceof Value value) {
            add(value);
        } else {
            super.writeEmbeddedObject(object);
        }
    }

    @Override
    public void writeString(@Nullable String text) {
        add(text == null ? Value.NULL : Value.of(text));
    }

    @Override
    public void writeString(char[] text, int offset, int length) {
        writeString(new String(text, offset, length));
    }

    @Override
    public void writeUTF8String(byte[] text, int offset, int length) {
        writeString(new String(text, offset, length, UTF_8));
    }

    @Override
    public void writeBinary(Base64Variant variant, byte[] bytes, int offset, int length) {
        writeString(variant.encode(Arrays.copyOfRange(bytes, offset, offset + length)));
    }

    @Override
    public void writeNumber(int number) {
        add(Value.of(number));
    }

    @Override
    public void writeNumber(long number) {
        add(Value.of(number));
    }

    @Override
    public void writeNumber(BigInteger number) {
        add(Value.of(number));
    }

    @Override
    public void writeNumber(double number) {
        add(Value.of(number));
    }

    @Override
    public void writeNumber(float number) {
        add(Value.of(number));
    }

    @Override
    public void writeNumber(BigDecimal number) {
        writeString(number.toString());
    }

    @Override
    public void writeNumber(String number) {
        writeString(number);
    }

    @Override
    public void writeBoolean(boolean truth) {
        add(Value.of(truth));
    }

    @Override
    public void writeNull() {
        add(Value.NULL);
    }

    @Override
    public void writeRaw(String json) {
        throw rawRefused();
    }

    @Override
    public void writeRaw(String json, int offset, int length) {
        throw rawRefused();
    }

    @Override
    public void writeRaw(char[] json, int offset, int length) {
        throw rawRefused();
    }

    @Override
    public void writeRaw(char json) {
        throw rawRefused();
    }

    @Override
    public void writeRawUTF8String(byte[] json, int offset, int length) {
        throw rawRefused();
    }

    @Override
    public void flush() {}

    @Override
    protected void _releaseBuffers() {}

    @Override
    protected void _verifyValueWrite(String action) {}

    private void begin(boolean isSet) {
        if (depth + open.size() >= Limits.DEPTH) {
            throw new MappingErrors.Refusal(
                    "it is nested more than " + Limits.DEPTH + " deep, or contains itself",
                    "Refer to things by an ID.");
        }
        open.push(new Open(isSet, new ArrayList<>(), new ArrayList<>()));
    }

    private void add(Value value) {
        if (open.isEmpty()) {
            result = value;
        } else {
            open.element().values().add(value);
        }
    }

    private static void requireAllKept(Open ended, int kept) {
        if (kept < ended.values().size()) {
            throw new MappingErrors.Refusal(
                    "two of its keys or members have the same value, so one would be lost",
                    "Give each an ID, or use a list.");
        }
    }

    private static MappingErrors.Refusal rawRefused() {
        return new MappingErrors.Refusal("raw JSON is not a value", "Use a component of the type Value.");
    }
}
