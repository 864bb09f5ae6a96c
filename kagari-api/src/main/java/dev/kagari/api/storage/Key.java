package dev.kagari.api.storage;

/**
 * A name in a store: segments joined by {@code /}. A segment is up to 128 lower-case ASCII letters, digits, dots,
 * hyphens and underscores, and starts and ends with a letter or digit, so a key is safe as a path or in a URL. No key
 * that holds a value is a prefix of another.
 */
public record Key(String path) {
    private static final int MAX_SEGMENT = 128;

    public Key {
        for (int start = 0; start <= path.length(); ) {
            int slash = path.indexOf('/', start);
            int end = slash < 0 ? path.length() : slash;
            if (!isSegment(path, start, end)) {
                throw new IllegalArgumentException("\"" + path.substring(start, end) + "\" cannot be part of a key.");
            }
            start = end + 1;
        }
    }

    public static boolean isSegment(String text) {
        return isSegment(text, 0, text.length());
    }

    private static boolean isSegment(String text, int start, int end) {
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            boolean punctuation = i > start && i < end - 1 && (c == '.' || c == '-' || c == '_');
            if (!punctuation && !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9')) {
                return false;
            }
        }
        return end > start && end - start <= MAX_SEGMENT;
    }

    public Key child(String segment) {
        return new Key(path + "/" + segment);
    }

    /** The last segment. */
    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public boolean isUnder(Key prefix) {
        return path.startsWith(prefix.path + "/");
    }

    @Override
    public String toString() {
        return path;
    }
}
