package dev.kagari.json;

import java.io.IOException;

/** How large a state may be. Writers keep to the same limits as readers, so nothing unreadable is ever stored. */
public final class Limits {
    /** Of a file, and of what it unpacks to. */
    public static final int BYTES = 64 << 20;
    /** Of values within values. */
    public static final int DEPTH = 256;
    /** Of one number, since reading it takes quadratic time. */
    public static final int DIGITS = 1000;

    private Limits() {}

    /** Something is past a limit. The message is a phrase such as "it is larger than 64 MiB". */
    public static final class Exceeded extends IOException {
        private static final long serialVersionUID = 1L;

        public Exceeded(String message) {
            super(message);
        }
    }

    public static void checkDepth(int depth) throws Exceeded {
        if (depth > DEPTH) {
            throw new Exceeded("its values are nested more than " + DEPTH + " deep");
        }
    }

    /** The minus sign does not count. */
    public static boolean hasTooManyDigits(String integer) {
        return integer.length() - (integer.startsWith("-") ? 1 : 0) > DIGITS;
    }

    public static void checkDigits(String integer) throws Exceeded {
        if (hasTooManyDigits(integer)) {
            throw new Exceeded("it has a number of more than " + DIGITS + " digits");
        }
    }

    public static void checkSize(long bytes) throws Exceeded {
        if (bytes > BYTES) {
            throw new Exceeded("it holds more than " + (BYTES >> 20) + " MiB");
        }
    }
}
