package dev.kagari.core.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kagari.api.Value;
import dev.kagari.api.state.Variables;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a section of variables in binary. What repeats, such as small numbers and the names of like objects, is held once. */
final class BinaryReader {
    private static final Value TRUE = Value.of(true);
    private static final Value FALSE = Value.of(false);
    private static final int REMEMBERED = 1024;
    /** A count is only a claim, so no more room is made before its values have come. */
    private static final int MOST_AT_ONCE = 4096;

    private final byte[] bytes;
    private final ByteBuffer view;
    private final int end;
    private final List<Value.Fields> shapes;
    private final @Nullable Value[] numbers = new Value[REMEMBERED];
    private final Value.@Nullable Text[] texts = new Value.Text[REMEMBERED];
    private int at;

    private BinaryReader(ByteBuffer section, List<Value.Fields> shapes) {
        this.shapes = shapes;
        bytes = section.array();
        view = ByteBuffer.wrap(bytes);
        at = section.arrayOffset() + section.position();
        end = at + section.remaining();
    }

    static Variables read(ByteBuffer table, ByteBuffer entries) throws UnreadableException {
        try {
            return entries.hasRemaining()
                    ? new BinaryReader(entries, new BinaryReader(table, List.of()).shapes()).variables()
                    : Variables.EMPTY;
        } catch (IOException e) {
            throw UnreadableException.of(e);
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw JsonFields.wrong("a part of its state");
        }
    }

    private List<Value.Fields> shapes() throws IOException {
        var table = new ArrayList<Value.Fields>();
        while (at < end) {
            table.add(shape());
        }
        return table;
    }

    private Variables variables() throws IOException {
        var names = new ArrayList<String>(Math.min(end - at, MOST_AT_ONCE));
        var values = new ArrayList<Value>(Math.min(end - at, MOST_AT_ONCE));
        while (at < end) {
            names.add(text());
            values.add(value(0));
        }
        return Variables.of(names, values);
    }

    private Value value(int depth) throws IOException {
        int tag = bytes[take(1)];
        return switch (tag) {
            case ValueTag.FALSE -> FALSE;
            case ValueTag.TRUE -> TRUE;
            case ValueTag.INT -> number(signed());
            case ValueTag.REAL -> Value.of(Double.longBitsToDouble(fixed(Double.BYTES)));
            case ValueTag.SHORT_REAL -> Value.of(Float.intBitsToFloat((int) fixed(Float.BYTES)));
            case ValueTag.TEXT -> shared(text());
            case ValueTag.ITEMS -> new Value.Items(values(count(), depth));
            case ValueTag.SHAPED_FIELDS -> {
                long shape = unsigned();
                require(shape >= 0 && shape < shapes.size());
                yield filled(shapes.get((int) shape), depth);
            }
            default -> rarer(tag, depth);
        };
    }

    private Value rarer(int tag, int depth) throws IOException {
        return switch (tag) {
            case ValueTag.NULL -> Value.NULL;
            case ValueTag.FIELDS -> filled(shape(), depth);
            case ValueTag.MEMBERS -> Value.members(values(count(), depth));
            case ValueTag.PAIRS -> {
                int count = count();
                Value.Pairs map = Value.pairs(values(count, depth), values(count, depth));
                require(map.values().size() == count);
                yield map;
            }
            case ValueTag.BIG -> {
                String digits = text();
                require(!Limits.hasTooManyDigits(digits));
                yield Value.of(new BigInteger(digits));
            }
            case ValueTag.DATE -> Value.of(Instant.ofEpochSecond(signed(), unsigned()));
            case ValueTag.OPAQUE -> new Value.Opaque(values(1, depth).get(0));
            default -> throw malformed();
        };
    }

    private Value.Fields shape() throws IOException {
        var names = new LinkedHashMap<String, Value>();
        for (int left = count(); left > 0; left--) {
            require(names.put(text(), Value.NULL) == null);
        }
        return Value.fields(names);
    }

    private Value filled(Value.Fields shape, int depth) throws IOException {
        return shape.withValues(values(shape.values().size(), depth));
    }

    private List<Value> values(int count, int depth) throws IOException {
        Value[] values = new Value[Math.min(count, MOST_AT_ONCE)];
        for (int i = 0; i < count; i++) {
            Limits.checkDepth(depth + 1);
            values = i < values.length ? values : Arrays.copyOf(values, (int) Math.min(count, 2L * i));
            values[i] = value(depth + 1);
        }
        return List.of(values);
    }

    private Value number(long number) {
        if (number < 0 || number >= REMEMBERED) {
            return Value.of(number);
        }
        Value known = numbers[(int) number];
        if (known == null) {
            known = numbers[(int) number] = Value.of(number);
        }
        return known;
    }

    private Value shared(String text) {
        // Not by its hash, which would mean reading all of it.
        int length = text.length();
        int slot = length == 0
                ? 0
                : ((length * 31 + text.charAt(length / 2)) * 31 + text.charAt(length - 1)) & (REMEMBERED - 1);
        Value.Text known = texts[slot];
        if (known == null || !known.value().equals(text)) {
            known = texts[slot] = new Value.Text(text);
        }
        return known;
    }

    private String text() throws IOException {
        long head = unsigned();
        require(head >= 0 && head / 2 <= end - at);
        int length = (int) (head / 2);
        if (head % 2 == 0) {
            return new String(bytes, take(length), length, ISO_8859_1);
        }
        // Not through a charset, which would replace a lone surrogate.
        return ByteBuffer.wrap(bytes, take(2 * length), 2 * length)
                .asCharBuffer()
                .toString();
    }

    private int count() throws IOException {
        long count = unsigned();
        require(count >= 0 && count <= end - at);
        return (int) count;
    }

    private long signed() throws IOException {
        long bits = unsigned();
        return bits >>> 1 ^ -(bits & 1);
    }

    private long unsigned() throws IOException {
        long number = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[take(1)];
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
        throw malformed();
    }

    private long fixed(int length) throws IOException {
        return length == Long.BYTES ? view.getLong(take(length)) : view.getInt(take(length));
    }

    /** Where the next so many bytes begin. */
    private int take(int length) throws IOException {
        require(length <= end - at);
        at += length;
        return at - length;
    }

    private static void require(boolean isWellFormed) throws IOException {
        if (!isWellFormed) {
            throw malformed();
        }
    }

    private static IOException malformed() {
        return new IOException("its state is not laid out as Kagari writes it");
    }
}
