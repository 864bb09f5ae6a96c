package dev.kagari.importers.flash;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import dev.kagari.json.JavaScript;
import dev.kagari.json.Limits;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Makes the values that both versions of AMF have, and counts their cost. */
final class AmfValues {
    static final Value TRUE = Value.of(true);
    static final Value FALSE = Value.of(false);

    private static final Value UNDEFINED = FlashOpaques.of("undefined");
    private static final Value NEGATIVE_ZERO = Value.of(-0.0);

    private static final double LAST_DATE = 8.64e15;
    private static final Pattern INDEX = Pattern.compile("0|[1-9][0-9]{0,9}");
    private static final List<Value> SMALL =
            IntStream.range(0, 1 << 14).mapToObj(i -> Value.of((long) i)).collect(toImmutableList());

    private static final int REMEMBERED_SHAPES = 1024;
    private static final int NUMBER_BYTES = 24;
    private static final int LIST_BYTES = 40;
    private static final int OBJECT_BYTES = 64;
    private static final int KEY_BYTES = 24;
    private static final int KEY_WHILE_BUILDING = 64;

    private final AmfBudget budget;
    private final Map<List<String>, Value.Fields> shapes = new HashMap<>();

    AmfValues(AmfBudget budget) {
        this.budget = budget;
    }

    Value undefined(int depth) throws Limits.Exceeded {
        budget.reach(depth + FlashOpaques.DEPTH);
        return UNDEFINED;
    }

    Value integer(long number) throws Limits.Exceeded {
        if (number >= 0 && number < SMALL.size()) {
            return SMALL.get((int) number);
        }
        budget.hold(NUMBER_BYTES);
        return Value.of(number);
    }

    Value number(double number, int depth) throws Limits.Exceeded {
        if (!Double.isFinite(number)) {
            return opaque("number", "value", Value.of(Double.toString(number)), depth);
        } else if (Double.compare(number, -0.0) == 0) {
            return NEGATIVE_ZERO;
        } else if (JavaScript.isInteger(number)) {
            return integer((long) number);
        }
        budget.hold(NUMBER_BYTES);
        return Value.of(number);
    }

    Value date(double millis, int depth) throws Limits.Exceeded {
        if (Double.isNaN(millis) || Math.abs(millis) > LAST_DATE) {
            return opaque("date", "milliseconds", Value.of(Double.toString(millis)), depth);
        }
        budget.hold(2 * NUMBER_BYTES);
        return Value.of(Instant.ofEpochMilli((long) millis));
    }

    /** Counts the depth of a text that turned out opaque. */
    Value text(Value text, int depth) throws Limits.Exceeded {
        budget.reach(text instanceof Value.Opaque ? depth + FlashOpaques.DEPTH : depth);
        return text;
    }

    Value opaque(String type, String name, Value value, int depth) throws Limits.Exceeded {
        countOpaque();
        text(value, depth + FlashOpaques.DEPTH);
        budget.reach(depth + FlashOpaques.DEPTH);
        return FlashOpaques.of(type, name, value);
    }

    Value list(List<Value> items) throws Limits.Exceeded {
        budget.hold(LIST_BYTES);
        return new Value.Items(items);
    }

    /** A plain object if the class has no name. */
    Value object(String className, List<String> names, List<Value> values) throws Limits.Exceeded {
        if (className.isEmpty()) {
            return fields(names, values);
        }
        countOpaque();
        return FlashOpaques.withFields("instance", "class", Value.of(className), fields(names, values));
    }

    /** The depth at which an object's fields are read. */
    int fieldDepth(String className, int depth) throws Limits.Exceeded {
        int object = className.isEmpty() ? depth : depth + FlashOpaques.DEPTH;
        budget.reach(object);
        return object + 1;
    }

    /** An array by its keys, whose values were read one level down: a list if it has exactly a list's keys. */
    Value array(long declaredLength, List<String> keys, List<Value> values, int depth) throws Limits.Exceeded {
        long length = declaredLength;
        var items = new Value[keys.size()];
        int placed = 0;
        for (int i = 0; i < keys.size(); i++) {
            long index = INDEX.matcher(keys.get(i)).matches() ? Long.parseLong(keys.get(i)) : -1;
            length = Math.max(length, index + 1);
            if (index >= 0 && index < items.length && items[(int) index] == null) {
                items[(int) index] = values.get(i);
                placed++;
            }
        }
        if (placed == items.length && length == placed) {
            return list(Arrays.asList(items));
        }
        sink(depth);
        return FlashOpaques.withFields("array", "length", Value.of(length), fields(keys, values));
    }

    /** A dictionary whose keys and values were read one level down. */
    Value dictionary(List<Value> keys, List<Value> values, int depth) throws Limits.Exceeded {
        budget.hold(OBJECT_BYTES + (long) KEY_BYTES * keys.size());
        budget.hashAll(keys);
        Value.Pairs map = Value.pairs(keys, values);
        if (map.values().size() == keys.size()) {
            return map;
        }
        // Flash tells objects apart that look alike, and a map of values would lose one.
        sink(depth);
        return new Value.Opaque(FlashOpaques.of("dictionary")
                .description()
                .asFields()
                .with("keys", list(keys))
                .with("values", list(values)));
    }

    /** Counts a container that turns out opaque, so that all in it is deeper than it was read. */
    private void sink(int depth) throws Limits.Exceeded {
        countOpaque();
        budget.reach(Math.max(depth, budget.swapDeepest(depth)) + FlashOpaques.DEPTH);
    }

    private void countOpaque() throws Limits.Exceeded {
        budget.hold(FlashOpaques.BYTES);
        budget.unpack(FlashOpaques.UNPACKED);
    }

    private Value fields(List<String> names, List<Value> values) throws Limits.Exceeded {
        budget.hold(OBJECT_BYTES);
        Value.Fields alike = shapes.get(names);
        if (alike != null) {
            return alike.withValues(values);
        }
        budget.hold((long) KEY_BYTES * names.size());
        budget.checkRoom((long) KEY_WHILE_BUILDING * names.size());
        var fields = new LinkedHashMap<String, Value>();
        for (int i = 0; i < names.size(); i++) {
            fields.put(names.get(i), values.get(i));
        }
        Value.Fields object = Value.fields(fields);
        if (shapes.size() == REMEMBERED_SHAPES) {
            shapes.clear();
        }
        if (fields.size() == names.size()) {
            shapes.put(names, object);
        }
        return object;
    }
}
