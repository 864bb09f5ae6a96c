package dev.kagari.api.backport;

/** Lower-case hexadecimal digits, with leading zeros. */
public final class Hex {
    private Hex() {}

    public static String of(long number) {
        return of(number, 2 * Long.BYTES);
    }

    /** The last so many digits. */
    public static String of(long number, int digits) {
        char[] text = new char[digits];
        for (int i = 0; i < digits; i++) {
            text[i] = Character.forDigit((int) (number >>> (4 * (digits - 1 - i))) & 15, 16);
        }
        return new String(text);
    }

    public static String of(byte[] bytes) {
        var text = new StringBuilder(2 * bytes.length);
        for (byte one : bytes) {
            text.append(of(one, 2));
        }
        return text.toString();
    }

    public static long parse(String digits) {
        return Long.parseUnsignedLong(digits, 16);
    }
}
