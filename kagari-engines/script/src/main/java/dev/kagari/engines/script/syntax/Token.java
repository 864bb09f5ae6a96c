package dev.kagari.engines.script.syntax;

/**
 * A word of the source.
 *
 * @param text as written, or for a string, what it stands for
 */
record Token(Kind kind, String text, SourceSpan span) {
    enum Kind {
        NAME,
        /** A keyword or punctuation. */
        SYMBOL,
        LABEL,
        NUMBER,
        STRING,
        END
    }

    boolean is(String symbol) {
        return kind == Kind.SYMBOL && text.equals(symbol);
    }

    String describe() {
        return switch (kind) {
            case STRING -> "a string";
            case END -> "the end of the file";
            default -> "`" + text + "`";
        };
    }
}
