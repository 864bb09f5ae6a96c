package dev.kagari.api;

import java.util.List;

/** An immutable value that passes between a game and its story, and that a save keeps exactly. */
public sealed interface Value {
    Value NULL = new Null();

    /** No value. */
    record Null() implements Value {}

    /** True or false. */
    record Bool(boolean value) implements Value {}

    /** An exact integer. */
    record Int(long value) implements Value {}

    /** A floating-point number. */
    record Real(double value) implements Value {}

    /** Text. */
    record Text(String value) implements Value {}

    /** A list of values. An ink list holds its items' full names, such as {@code Pockets.key}. */
    record Items(List<Value> values) implements Value {
        public Items {
            values = List.copyOf(values);
        }
    }

    static Value of(boolean value) {
        return new Bool(value);
    }

    static Value of(long value) {
        return new Int(value);
    }

    static Value of(double value) {
        return new Real(value);
    }

    static Value of(String value) {
        return new Text(value);
    }

    static Value items(Value... values) {
        return new Items(List.of(values));
    }
}
