package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.json.JavaScript;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The words, numbers and texts of Harlowe source. Blanks between them are passed over. */
final class HarloweScanner {
    private static final Pattern NUMBER =
            Pattern.compile("(-?[0-9]{1,400}+(?:\\.[0-9]{1,400}+)?+(?:[eE][+-]?[0-9]{1,4}+)?+)");
    private static final Pattern UNIT = Pattern.compile("[0-9a-fA-F]{4}");
    private static final String ESCAPES = "\"\\/'bfnrt";
    private static final String ESCAPED = "\"\\/'\b\f\n\r\t";

    private final String source;
    private int at;

    HarloweScanner(String source) {
        this.source = source;
    }

    int position() {
        return at;
    }

    boolean atEnd() {
        while (at < source.length() && Character.isWhitespace(source.charAt(at))) {
            at++;
        }
        return at == source.length();
    }

    boolean sees(char expected) {
        return !atEnd() && source.charAt(at) == expected;
    }

    boolean take(String expected) {
        boolean found = !atEnd() && source.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    boolean takeWord(String word) {
        if (atEnd()) {
            return false;
        }
        int end = at + word.length();
        return (end >= source.length() || !Character.isLetterOrDigit(source.charAt(end))) && take(word);
    }

    /** Takes a match and returns its first group. */
    @Nullable
    String take(Pattern pattern) {
        if (atEnd()) {
            return null;
        }
        Matcher matcher = pattern.matcher(source).region(at, source.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        at = matcher.end();
        return matcher.group(1);
    }

    @Nullable
    Value number() {
        String digits = take(NUMBER);
        double number = digits == null ? Double.NaN : Double.parseDouble(digits);
        return Double.isFinite(number) ? JavaScript.number(number) : null;
    }

    /** The text whose opening quote is next, or null if it is not written as JSON would write it. */
    @Nullable
    String text() {
        var text = new StringBuilder();
        for (at++; at < source.length(); ) {
            char next = source.charAt(at++);
            if (next == '"') {
                return text.toString();
            } else if (next != '\\') {
                text.append(next);
            } else if (at < source.length() && ESCAPES.indexOf(source.charAt(at)) >= 0) {
                text.append(ESCAPED.charAt(ESCAPES.indexOf(source.charAt(at++))));
            } else if (source.startsWith("u", at)
                    && UNIT.matcher(source).region(at + 1, source.length()).lookingAt()) {
                text.append((char) Integer.parseInt(source, at + 1, at + 5, 16));
                at += 5;
            } else {
                return null;
            }
        }
        return null;
    }

    /** Goes back, and takes all up to the comma or bracket that ends a macro's argument. Null if there is none. */
    @Nullable
    String argumentFrom(int start) {
        int open = 0;
        char quote = 0;
        for (at = start; at < source.length(); at++) {
            char next = source.charAt(at);
            if (quote != 0) {
                at += next == '\\' && at + 1 < source.length() ? 1 : 0;
                quote = next == quote ? 0 : quote;
            } else if (next == '"' || (next == '\'' && !isPossessive())) {
                quote = next;
            } else if (next == '(' || next == '[') {
                open++;
            } else if (open == 0 && (next == ',' || next == ')')) {
                String argument = source.substring(start, at).strip();
                return argument.isEmpty() ? null : argument;
            } else if (next == ')' || next == ']') {
                open--;
            }
        }
        return null;
    }

    private boolean isPossessive() {
        char before = source.charAt(at - 1);
        return Character.isLetterOrDigit(before) || ")]\"'_".indexOf(before) >= 0;
    }
}
