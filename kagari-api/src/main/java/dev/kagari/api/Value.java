package dev.kagari.api;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.internal.OrderedMap;
import java.math.BigInteger;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value that a save keeps exactly, the order of fields and members included. Order plays no part in
 * equality, as in Java's maps and sets. A story takes the kinds from {@link Null} to {@link Items} only.
 *
 * <p>The {@code as} methods throw {@link IllegalStateException} on a value of another kind.
 */
public sealed interface Value {
    Value NULL = new Null();

    /** No value. {@link #NULL} is the only one. */
    final class Null implements Value {
        private Null() {}

        @Override
        public boolean equals(@Nullable Object other) {
            return other == this;
        }

        @Override
        public int hashCode() {
            return 0;
        }

        @Override
        public String toString() {
            return "Null";
        }
    }

    /** True or false. */
    record Bool(boolean value) implements Value {}

    /** An exact integer. */
    record Int(long value) implements Value {}

    /** A floating-point number. */
    record Real(double value) implements Value {}

    /** Text. */
    record Text(String value) implements Value {
        public Text {
            requireNonNull(value, "Text cannot be null. Use Value.NULL.");
        }
    }

    /** A list of values. An ink list holds its items' full names, such as {@code Pockets.key}. */
    record Items(List<Value> values) implements Value {
        public Items {
            values = List.copyOf(values);
        }

        public Items with(int index, Value value) {
            Value[] copy = values.toArray(new Value[0]);
            copy[index] = value;
            return items(copy);
        }

        public Items plus(Value value) {
            Value[] copy = values.toArray(new Value[values.size() + 1]);
            copy[values.size()] = value;
            return items(copy);
        }
    }

    /** An exact integer that is too large for {@link Int}. */
    record Big(BigInteger value) implements Value {
        public Big {
            if (value.bitLength() < Long.SIZE) {
                throw new IllegalArgumentException(value + " fits an Int. Use Value.of.");
            }
        }
    }

    /** An instant. */
    record Date(Instant value) implements Value {
        public Date {
            requireNonNull(value, "A date cannot be null. Use Value.NULL.");
        }
    }

    /** An object: values by name. A change copies the references, so build a large one from a map. */
    record Fields(Map<String, Value> values) implements Value {
        public static final Fields EMPTY = new Fields(Map.of());

        public Fields {
            values = OrderedMap.copyOf(values);
        }

        public Fields with(String name, Value value) {
            return new Fields(OrderedMap.copyOf(values).with(name, value));
        }

        /** An object with the same names and the given values, in order. The two share the memory of the names. */
        public Fields withValues(List<Value> inOrder) {
            return new Fields(OrderedMap.copyOf(values).withValues(inOrder));
        }

        public Fields without(String name) {
            var fewer = new LinkedHashMap<>(values);
            fewer.remove(name);
            return new Fields(fewer);
        }
    }

    /** A set. */
    record Members(Set<Value> values) implements Value {
        public Members {
            values = OrderedMap.setOf(values);
        }
    }

    /** A map whose keys are values of any kind. */
    record Pairs(Map<Value, Value> values) implements Value {
        public Pairs {
            values = OrderedMap.copyOf(values);
        }
    }

    /** What an import could not interpret, as its importer describes it. It is kept, and never evaluated. */
    record Opaque(Value description) implements Value {}

    static Value of(boolean value) {
        return new Bool(value);
    }

    static Value of(long value) {
        return new Int(value);
    }

    static Value of(BigInteger value) {
        return value.bitLength() < Long.SIZE ? new Int(value.longValue()) : new Big(value);
    }

    static Value of(double value) {
        return new Real(value);
    }

    static Value of(String value) {
        return new Text(value);
    }

    static Value of(Instant value) {
        return new Date(value);
    }

    static Items items(Value... values) {
        return new Items(List.of(values));
    }

    static Fields fields(Map<String, Value> values) {
        return new Fields(values);
    }

    /** A set of these values, without repeats. */
    static Members members(List<Value> values) {
        return new Members(OrderedMap.setOf(values));
    }

    /** A map of these keys and values, which pair up by position. Of two equal keys, the later value stands. */
    static Pairs pairs(List<Value> keys, List<Value> values) {
        return new Pairs(OrderedMap.of(keys, values));
    }

    default boolean asBoolean() {
        return as(Bool.class).value();
    }

    default long asLong() {
        return as(Int.class).value();
    }

    /** Throws {@link ArithmeticException} if the integer does not fit. */
    default int asInt() {
        return Math.toIntExact(asLong());
    }

    /** Of a real or an integer, since JavaScript's engines do not tell them apart. */
    default double asDouble() {
        return this instanceof Int number
                ? (double) number.value()
                : as(Real.class).value();
    }

    default String asText() {
        return as(Text.class).value();
    }

    default Instant asDate() {
        return as(Date.class).value();
    }

    default Items asItems() {
        return as(Items.class);
    }

    default Fields asFields() {
        return as(Fields.class);
    }

    default Set<Value> asSet() {
        return as(Members.class).values();
    }

    default Map<Value, Value> asMap() {
        return as(Pairs.class).values();
    }

    /** A field of an object. Throws {@link NoSuchElementException} if it has none of that name. */
    default Value get(String name) {
        Value field = asFields().values().get(name);
        if (field == null) {
            throw new NoSuchElementException("The object has no field \"" + name + "\".");
        }
        return field;
    }

    private <V extends Value> V as(Class<V> kind) {
        if (!kind.isInstance(this)) {
            throw new IllegalStateException(String.format(
                    "The value is of the kind %s, not %s.", getClass().getSimpleName(), kind.getSimpleName()));
        }
        return kind.cast(this);
    }
}
