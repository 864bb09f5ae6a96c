package dev.kagari.importers.json;

import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.regex.Pattern;

/**
 * Parses JSON as libGDX writes it, of which the standard kind is a part: quotes are optional, a line break can stand for
 * a comma, and there may be comments. No library but libGDX itself reads that.
 */
final class GdxJson {
    private static final int MOST_VALUES = 2_000_000;
    private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9][0-9]*)");
    private static final Pattern REAL = Pattern.compile("-?[0-9]+(\\.[0-9]+([eE][-+]?[0-9]+)?|[eE][-+]?[0-9]+)");

    private final String text;
    private int at;
    private int values;

    GdxJson(String text) {
        this.text = text;
    }

    Value.Fields parse() throws IOException {
        Value value = value(0);
        skipBlanks();
        if (at < text.length() || !(value instanceof Value.Fields object)) {
            throw error("more follows the end of its object");
        }
        return object;
    }

    /** What unquoted text stands for. */
    static Value literal(String word) {
        if (word.length() > Limits.DIGITS) {
            return Value.of(word);
        } else if (WHOLE.matcher(word).matches()) {
            return Value.of(new BigInteger(word));
        } else if (REAL.matcher(word).matches()) {
            return Value.of(Double.parseDouble(word));
        }
        return switch (word) {
            case "true", "false" -> Value.of(word.equals("true"));
            case "null" -> Value.NULL;
            default -> Value.of(word);
        };
    }

    private Value value(int depth) throws IOException {
        Limits.checkDepth(depth + 1);
        if (++values > MOST_VALUES) {
            throw new Limits.Exceeded("it holds more than " + MOST_VALUES + " values");
        } else if (takes('{')) {
            var fields = new LinkedHashMap<String, Value>();
            while (!takes('}')) {
                String name = takes('"') ? quoted() : unquoted(":,{}[]");
                if (!takes(':')) {
                    throw error("a name has no colon after it");
                } else if (fields.put(name, value(depth + 1)) != null) {
                    throw error("a name is given twice");
                }
                takes(',');
            }
            return Value.fields(fields);
        } else if (takes('[')) {
            var items = new ArrayList<Value>();
            while (!takes(']')) {
                items.add(value(depth + 1));
                takes(',');
            }
            return new Value.Items(items);
        }
        return takes('"') ? Value.of(quoted()) : literal(unquoted(",}]"));
    }

    private String quoted() throws IOException {
        var content = new StringBuilder();
        for (char c = next(); c != '"'; c = next()) {
            content.append(c == '\\' ? escaped(next()) : c);
        }
        return content.toString();
    }

    private String unquoted(String ends) throws IOException {
        var content = new StringBuilder();
        while (at < text.length()
                && (ends + "\r\n").indexOf(text.charAt(at)) < 0
                && !text.startsWith("//", at)
                && !text.startsWith("/*", at)) {
            char c = next();
            content.append(c == '\\' ? escaped(next()) : c);
        }
        if (content.length() == 0) {
            throw error("a name or a value is missing");
        }
        return content.toString().stripTrailing();
    }

    private char escaped(char letter) throws IOException {
        int known = "\"\\/bfnrt".indexOf(letter);
        if (known >= 0) {
            return "\"\\/\b\f\n\r\t".charAt(known);
        }
        String digits = letter == 'u' ? "" + next() + next() + next() + next() : "";
        if (!digits.matches("\\p{XDigit}{4}")) {
            throw error("a backslash escapes nothing");
        }
        return (char) Integer.parseInt(digits, 16);
    }

    private boolean takes(char expected) throws IOException {
        skipBlanks();
        boolean isThere = next() == expected;
        at -= isThere ? 0 : 1;
        return isThere;
    }

    private char next() throws IOException {
        if (at >= text.length()) {
            throw error("it ends too soon");
        }
        return text.charAt(at++);
    }

    private void skipBlanks() {
        while (at < text.length()) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else if (text.startsWith("//", at) || text.startsWith("/*", at)) {
                String end = text.charAt(at + 1) == '/' ? "\n" : "*/";
                int found = text.indexOf(end, at + 2);
                at = found < 0 ? text.length() : found + end.length();
            } else {
                return;
            }
        }
    }

    private IOException error(String problem) {
        return new IOException(
                "in line " + (1 + text.chars().limit(at).filter(c -> c == '\n').count()) + " of its JSON, " + problem);
    }
}
