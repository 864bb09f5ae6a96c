package dev.kagari.engines.script.syntax;

import org.jspecify.annotations.Nullable;

/** A stretch of a source file. */
public record SourceSpan(SourceFile source, int start, int end) {
    private static final int CONTEXT = 70;

    public SourceSpan to(SourceSpan last) {
        return new SourceSpan(source, start, Math.max(end, last.end));
    }

    /** An error here: the file, line and column, counting from 1, and then the line with carets beneath. */
    public String describe(@Nullable String message) {
        int column = source.text().codePointCount(lineStart(), start) + 1;
        return source.file() + ":" + line() + ":" + column + ": " + message + "\n" + excerpt();
    }

    boolean beginsOnLineOf(SourceSpan other) {
        return lineStart() == other.lineStart();
    }

    /** The first line, or as much of it as matters, with carets beneath. */
    private String excerpt() {
        String text = source.text();
        int lineEnd = text.indexOf('\n', start) < 0 ? text.length() : text.indexOf('\n', start);
        int from = Math.max(lineStart(), start - CONTEXT);
        int until = Math.min(lineEnd, start + CONTEXT);
        String before = (from > lineStart() ? "…" : "") + shown(text.substring(from, start));
        String marked = shown(text.substring(start, Math.min(end, until)));
        String number = " " + line();
        return String.format(
                "%s | %s%s%s\n%s | %s%s",
                number,
                before,
                shown(text.substring(start, until)),
                until < lineEnd ? "…" : "",
                " ".repeat(number.length()),
                " ".repeat(width(before)),
                "^".repeat(Math.max(1, width(marked))));
    }

    private int lineStart() {
        return source.text().lastIndexOf('\n', start - 1) + 1;
    }

    private long line() {
        return source.text().chars().limit(start).filter(c -> c == '\n').count() + 1;
    }

    private static String shown(String text) {
        return text.replace("\t", "    ");
    }

    /** In a terminal's columns, near enough: Chinese, Japanese and Korean take two, and an accent none. */
    private static int width(String text) {
        return text.codePoints()
                .map(c -> Character.getType(c) == Character.NON_SPACING_MARK ? 0 : isWide(c) ? 2 : 1)
                .sum();
    }

    private static boolean isWide(int c) {
        return (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300;
    }
}
