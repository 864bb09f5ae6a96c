package dev.kagari.core.trace;

/** Texts that differ only in their numbers. */
public final class Numbers {
    private Numbers() {}

    /** With 0 for each run of digits. A replay asks this of every line, and a pattern takes several times as long. */
    public static String masked(String text) {
        var masked = new StringBuilder(text.length());
        boolean isInNumber = false;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            boolean isDigit = next >= '0' && next <= '9';
            if (!(isDigit && isInNumber)) {
                masked.append(isDigit ? '0' : next);
            }
            isInNumber = isDigit;
        }
        return masked.toString();
    }
}
