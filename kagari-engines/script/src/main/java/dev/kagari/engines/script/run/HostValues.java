package dev.kagari.engines.script.run;

import dev.kagari.api.Screen;
import dev.kagari.api.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Converts between a script's values and the host's, to which enums, Rats and Decimals are text. */
final class HostValues {
    private HostValues() {}

    static Value toHost(Object value) {
        if (value instanceof Long number) {
            return Value.of(number.longValue());
        } else if (value instanceof Boolean truth) {
            return Value.of(truth.booleanValue());
        } else if (value instanceof Type.Variant variant) {
            return Value.of(variant.path());
        }
        return value == Type.Basic.UNIT || value instanceof Screen ? Value.NULL : Value.of(Arithmetic.show(value));
    }

    /** A value that the host gives. Text is read as whatever is needed, and an integer must be in its range. */
    static Object fromHost(Value value, Type type) {
        Object read = null;
        if (value instanceof Value.Text text) {
            read = parse(text.value(), type);
        } else if (value instanceof Value.Int number && type != Type.Basic.STR) {
            read = parse(Long.toString(number.value()), type);
        } else if (value instanceof Value.Bool truth && type == Type.Basic.BOOL) {
            read = truth.value();
        }
        if (read == null) {
            throw misfit(value, type);
        }
        return read;
    }

    /** An entry's argument as a trace holds it. What only looks like text says what it is, so that it stays that. */
    static Value toRecorded(Object value) {
        Value plain = toHost(value);
        return plain instanceof Value.Text && !(value instanceof String)
                ? Value.items(
                        Value.of(value instanceof Type.Variant ? "enum" : value instanceof Rat ? "Rat" : "Decimal"),
                        plain)
                : plain;
    }

    /** Either kind: a load adds typed arguments to recorded ones. */
    static Object fromEither(Value value, Type type) {
        return value instanceof Value.Items ? fromRecorded(value, type) : fromHost(value, type);
    }

    static Object fromRecorded(Value recorded, Type type) {
        Value plain = recorded instanceof Value.Items tagged && tagged.values().size() == 2
                ? tagged.values().get(1)
                : recorded;
        Object value = fromHost(plain, type);
        if (!toRecorded(value).equals(recorded)) {
            throw misfit(plain, type);
        }
        return value;
    }

    private static @Nullable Object parse(String text, Type type) {
        if (type == Type.Basic.STR) {
            return text;
        } else if (type == Type.Basic.BOOL && text.matches("true|false")) {
            return Boolean.valueOf(text);
        } else if (type instanceof Type.Enumeration choices) {
            return choices.variants().stream()
                    .filter(variant -> ("::" + variant.path()).endsWith("::" + text))
                    .findFirst()
                    .orElse(null);
        } else if (type instanceof Type.Range range && text.matches("-?[0-9]{1,19}")) {
            var number = new BigInteger(text);
            boolean fits = number.bitLength() < Long.SIZE && range.saturate(number.longValue()) == number.longValue();
            return fits ? number.longValue() : null;
        } else if (type == Type.Basic.DECIMAL && text.matches("-?[0-9]{1,1000}(\\.[0-9]{1,1000})?")) {
            return new BigDecimal(text);
        } else if (type == Type.Basic.RAT && text.matches("-?[0-9]{1,2000}(/[1-9][0-9]{0,2000})?")) {
            String[] parts = (text + "/1").split("/", -1);
            var numerator = new BigInteger(parts[0]);
            var denominator = new BigInteger(parts[1]);
            return Rat.fits(numerator, denominator) ? Rat.of(numerator, denominator) : null;
        }
        return null;
    }

    private static IllegalArgumentException misfit(Value value, Type type) {
        String shown = value instanceof Value.Text text ? "\"" + text.value() + "\"" : value.toString();
        if (value instanceof Value.Int number) {
            shown = Long.toString(number.value());
        } else if (value instanceof Value.Bool truth) {
            shown = Boolean.toString(truth.value());
        }
        return new IllegalArgumentException(shown + " is not a value of the type " + type.label() + ".");
    }
}
