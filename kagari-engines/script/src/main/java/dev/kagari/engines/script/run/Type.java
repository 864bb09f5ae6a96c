package dev.kagari.engines.script.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type of the language. At run time its values are Boolean, String, Long, Variant, Rat, BigDecimal or Screen. */
public sealed interface Type {
    /** The one value of the unit type. */
    Object NOTHING = Basic.UNIT;

    Range I64 = new Range(Long.MIN_VALUE, Long.MAX_VALUE);

    /** As a script writes it. */
    String label();

    /** A type with no parts. */
    enum Basic implements Type {
        BOOL("bool"),
        STR("str"),
        RAT("Rat"),
        DECIMAL("Decimal"),
        SCREEN("Screen"),
        UNIT("()"),
        /** Of an expression that never gives a value, or that has an error already. It fits anywhere. */
        NEVER("!");

        private final String label;

        Basic(String label) {
            this.label = label;
        }

        @Override
        public String label() {
            return label;
        }
    }

    /** Integers between two bounds, both included. */
    record Range(long low, long high) implements Type {
        long saturate(long value) {
            return Math.max(low, Math.min(high, value));
        }

        @Override
        public String label() {
            return equals(I64) ? "i64" : "Int<" + low + ", " + high + ">";
        }
    }

    /** An enum, known by its path. */
    record Enumeration(String label, List<Variant> variants) implements Type {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Enumeration same && label.equals(same.label);
        }

        @Override
        public int hashCode() {
            return label.hashCode();
        }
    }

    /** A value of an enum. */
    record Variant(String path, String name, int ordinal) {}
}
