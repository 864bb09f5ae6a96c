package dev.kagari.engines.script.run;

import java.math.BigDecimal;
import java.math.BigInteger;

/** The operators on values. Every result is exact, or a runtime error. An integer mixes with any kind of number. */
public final class Arithmetic {
    static final int MAX_TEXT = 1 << 20;
    private static final int MAX_DIGITS = 1000;

    private Arithmetic() {}

    static Object apply(Op op, Object left, Object right) {
        if (left instanceof Long a && right instanceof Long b) {
            return integers(op, a, b);
        } else if (left instanceof String a) {
            return limited(a + right);
        } else if (left instanceof Rat || right instanceof Rat) {
            return fractions(op, rat(left), rat(right));
        }
        return decimals(op, decimal(left), decimal(right));
    }

    public static int compare(Object left, Object right) {
        if (left instanceof Long a && right instanceof Long b) {
            return Long.compare(a, b);
        } else if (left instanceof String a) {
            return a.compareTo((String) right);
        } else if (left instanceof Rat || right instanceof Rat) {
            return rat(left).compareTo(rat(right));
        } else if (left instanceof BigDecimal || right instanceof BigDecimal) {
            return decimal(left).compareTo(decimal(right));
        }
        return Long.compare(ordinal(left), ordinal(right));
    }

    /** An integer itself, 0 or 1 for a boolean, or a variant's position. */
    public static long ordinal(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        return value instanceof Type.Variant variant ? variant.ordinal() : (Long) value;
    }

    /** Makes a value one of a type that it mixes with, or is cast to. */
    static Object convert(Object value, Type type) {
        if (type instanceof Type.Range range) {
            if (value instanceof Rat || value instanceof BigDecimal) {
                BigInteger whole = rat(value).numerator().divide(rat(value).denominator());
                return whole.max(BigInteger.valueOf(range.low()))
                        .min(BigInteger.valueOf(range.high()))
                        .longValue();
            }
            return range.saturate(ordinal(value));
        }
        return type == Type.Basic.RAT ? rat(value) : decimal(value);
    }

    /** A value as it appears in a line. */
    static String show(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        return value instanceof Type.Variant variant ? variant.name() : value.toString();
    }

    /** Roughly how many plain instructions it takes to work with a value. */
    static int weight(Object value) {
        if (value instanceof String text) {
            return text.length() / 8;
        } else if (value instanceof Rat rat) {
            return 100 + 20 * (rat.numerator().bitLength() + rat.denominator().bitLength());
        }
        return value instanceof BigDecimal decimal ? 100 + 20 * decimal.precision() : 0;
    }

    static String limited(String text) {
        if (text.length() > MAX_TEXT) {
            throw new Fault("A text has grown past " + MAX_TEXT + " characters.");
        }
        return text;
    }

    static Fault divisionByZero() {
        return new Fault("Division by zero. Check the divisor first.");
    }

    private static long integers(Op op, long a, long b) {
        if ((op == Op.DIVIDE || op == Op.REMAINDER) && b == 0) {
            throw divisionByZero();
        }
        try {
            return switch (op) {
                case ADD -> Math.addExact(a, b);
                case SUBTRACT -> Math.subtractExact(a, b);
                case MULTIPLY -> Math.multiplyExact(a, b);
                case DIVIDE -> b == -1 ? Math.negateExact(a) : a / b;
                default -> b == -1 ? Math.negateExact(a) % b : a % b;
            };
        } catch (ArithmeticException e) {
            throw new Fault("Overflow: the result does not fit `i64`.");
        }
    }

    private static Rat fractions(Op op, Rat a, Rat b) {
        return switch (op) {
            case ADD -> a.plus(b);
            case SUBTRACT -> a.plus(b.negated());
            case MULTIPLY -> a.times(b);
            default -> a.times(b.inverted());
        };
    }

    /** The result has as many places as the operand with more, and others only if it needs them. */
    private static BigDecimal decimals(Op op, BigDecimal a, BigDecimal b) {
        if (op == Op.DIVIDE && b.signum() == 0) {
            throw divisionByZero();
        }
        BigDecimal exact;
        try {
            exact = switch (op) {
                case ADD -> a.add(b);
                case SUBTRACT -> a.subtract(b);
                case MULTIPLY -> a.multiply(b);
                default -> a.divide(b);
            };
        } catch (ArithmeticException e) {
            throw new Fault("This quotient has no exact Decimal. Use Rat for it.");
        }
        BigDecimal result =
                exact.setScale(Math.max(exact.stripTrailingZeros().scale(), Math.max(a.scale(), b.scale())));
        if (Math.max(result.precision(), result.scale()) > MAX_DIGITS) {
            throw new Fault("Overflow: a Decimal has grown past " + MAX_DIGITS + " digits.");
        }
        return result;
    }

    private static Rat rat(Object value) {
        if (value instanceof BigDecimal decimal) {
            return Rat.of(decimal.unscaledValue(), BigInteger.TEN.pow(decimal.scale()));
        }
        return value instanceof Rat rat ? rat : Rat.of((Long) value, 1);
    }

    private static BigDecimal decimal(Object value) {
        return value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf((Long) value);
    }
}
