package dev.kagari.api.storage;

/**
 * A name in a store: segments joined by {@code /}. A segment is up to 128 lower-case ASCII letters, digits, dots,
 * hyphens and underscores, and starts and ends with a letter or digit, so a key is safe as a path or in a URL. No key
 * that holds a value is a prefix of another.
 */
public record Key(String path) {
    private static final int MAX_SEGMENT = 128;

    public Key {
        for (String segment : path.split("/", -1)) {
            if (!isSegment(segment)) {
                throw new IllegalArgumentException("\"" + segment + "\" cannot be part of a key.");
            }
        }
    }

    public static boolean isSegment(String text) {
        int last = text.length() - 1;
        for (int i = 0; i <= last; i++) {
            char c = text.charAt(i);
            boolean punctuation = i > 0 && i < last && (c == '.' || c == '-' || c == '_');
            if (!punctuation && !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9')) {
                return false;
            }
        }
        return last >= 0 && last < MAX_SEGMENT;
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
