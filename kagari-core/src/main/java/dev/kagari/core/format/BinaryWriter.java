package dev.kagari.core.format;

import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes values in binary. The names of small objects go into a table of shapes, once each. */
final class BinaryWriter {
    private static final int LARGEST_SHAPE = 64;
    private static final int MOST_SHAPES = 4096;

    private final Map<List<String>, Integer> shapes;
    /** Like objects mostly share their set of names, which spares comparing them. */
    private final IdentityHashMap<Set<String>, Integer> shapesOfSets = new IdentityHashMap<>();

    private byte[] bytes;
    private int size;

    /** It writes over the buffer, or a larger one, and adds to {@code shapes}, which are numbered in their order. */
    BinaryWriter(byte[] buffer, Map<List<String>, Integer> shapes) {
        bytes = buffer;
        this.shapes = shapes;
    }

    int size() {
        return size;
    }

    /** Of which {@link #size} are in use. */
    byte[] buffer() {
        return bytes;
    }

    void copy(byte[] from, int start, int end) throws Limits.Exceeded {
        makeRoom(end - start);
        System.arraycopy(from, start, bytes, size, end - start);
        size += end - start;
    }

    void value(Value value, int depth) throws Limits.Exceeded {
        makeRoom(2 * Long.BYTES);
        if (value instanceof Value.Int number) {
            bytes[size++] = ValueTag.INT;
            signed(number.value());
        } else if (value instanceof Value.Bool truth) {
            bytes[size++] = (byte) (truth.value() ? ValueTag.TRUE : ValueTag.FALSE);
        } else if (value instanceof Value.Text text) {
            bytes[size++] = ValueTag.TEXT;
            text(text.value());
        } else if (value instanceof Value.Real number) {
            real(number.value());
        } else {
            nested(value, depth);
        }
    }

    private void nested(Value value, int depth) throws Limits.Exceeded {
        if (value instanceof Value.Fields fields) {
            fields(fields.values(), depth);
        } else if (value instanceof Value.Items items) {
            count(ValueTag.ITEMS, items.values().size());
            all(items.values(), depth);
        } else {
            rarer(value, depth);
        }
    }

    /** A count of UTF-16 units with a bit that says whether any needs two bytes, and then the units. */
    @SuppressWarnings("deprecation") // It copies the low bytes, which are all there is.
    void text(String text) throws Limits.Exceeded {
        int length = text.length();
        makeRoom((long) length + Long.BYTES);
        int start = size;
        unsigned(2L * length);
        int bits = 0;
        for (int i = 0; i < length; i++) {
            bits |= text.charAt(i);
        }
        if (bits <= 0xFF) {
            text.getBytes(0, length, bytes, size);
            size += length;
            return;
        }
        bytes[start] |= 1;
        makeRoom(2L * length);
        for (int i = 0; i < length; i++) {
            fixed(text.charAt(i), Character.BYTES);
        }
    }

    void shapes() throws Limits.Exceeded {
        for (List<String> names : shapes.keySet()) {
            makeRoom(Long.BYTES);
            unsigned(names.size());
            for (String name : names) {
                text(name);
            }
        }
    }

    private void real(double number) {
        boolean isShort = (float) number == number;
        bytes[size++] = (byte) (isShort ? ValueTag.SHORT_REAL : ValueTag.REAL);
        if (isShort) {
            fixed(Float.floatToIntBits((float) number), Float.BYTES);
        } else {
            fixed(Double.doubleToLongBits(number), Double.BYTES);
        }
    }

    private void fields(Map<String, Value> fields, int depth) throws Limits.Exceeded {
        int shape = fields.size() > LARGEST_SHAPE ? -1 : shapeOf(fields.keySet());
        if (shape >= 0) {
            count(ValueTag.SHAPED_FIELDS, shape);
        } else {
            count(ValueTag.FIELDS, fields.size());
            for (String name : fields.keySet()) {
                text(name);
            }
        }
        all(List.copyOf(fields.values()), depth);
    }

    /** -1 if the table is full. */
    private int shapeOf(Set<String> names) {
        Integer known = shapesOfSets.get(names);
        if (known == null) {
            List<String> inOrder = new ArrayList<>(names);
            known = shapes.size() < MOST_SHAPES
                    ? shapes.computeIfAbsent(inOrder, first -> shapes.size())
                    : shapes.getOrDefault(inOrder, -1);
            if (shapesOfSets.size() < MOST_SHAPES) {
                shapesOfSets.put(names, known);
            }
        }
        return known;
    }

    private void rarer(Value value, int depth) throws Limits.Exceeded {
        if (value instanceof Value.Members set) {
            count(ValueTag.MEMBERS, set.values().size());
            all(List.copyOf(set.values()), depth);
        } else if (value instanceof Value.Pairs map) {
            count(ValueTag.PAIRS, map.values().size());
            all(List.copyOf(map.values().keySet()), depth);
            all(List.copyOf(map.values().values()), depth);
        } else if (value instanceof Value.Big number) {
            String digits = number.value().toString();
            Limits.checkDigits(digits);
            bytes[size++] = ValueTag.BIG;
            text(digits);
        } else if (value instanceof Value.Date date) {
            bytes[size++] = ValueTag.DATE;
            Instant instant = date.value();
            signed(instant.getEpochSecond());
            unsigned(instant.getNano());
        } else if (value instanceof Value.Opaque opaque) {
            bytes[size++] = ValueTag.OPAQUE;
            all(List.of(opaque.description()), depth);
        } else {
            bytes[size++] = ValueTag.NULL;
        }
    }

    private void all(List<Value> values, int depth) throws Limits.Exceeded {
        for (int i = 0; i < values.size(); i++) {
            Limits.checkDepth(depth + 1);
            value(values.get(i), depth + 1);
        }
    }

    private void count(int tag, int count) {
        bytes[size++] = (byte) tag;
        unsigned(count);
    }

    private void signed(long number) {
        unsigned((number << 1) ^ (number >> (Long.SIZE - 1)));
    }

    private void unsigned(long number) {
        byte[] out = bytes;
        int at = size;
        long rest = number;
        for (; (rest & ~0x7F) != 0; rest >>>= 7) {
            out[at++] = (byte) (rest | 0x80);
        }
        out[at] = (byte) rest;
        size = at + 1;
    }

    private void fixed(long bits, int length) {
        for (int i = 0; i < length; i++) {
            bytes[size + i] = (byte) (bits >>> (Byte.SIZE * (length - 1 - i)));
        }
        size += length;
    }

    private void makeRoom(long more) throws Limits.Exceeded {
        if (size + more > bytes.length) {
            grow(more);
        }
    }

    private void grow(long more) throws Limits.Exceeded {
        Limits.checkSize(size + more);
        bytes = Arrays.copyOf(bytes, (int) Math.max(size + more, Math.min(bytes.length * 3L / 2, Limits.BYTES)));
    }
}
