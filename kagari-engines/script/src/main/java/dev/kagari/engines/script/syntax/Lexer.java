package dev.kagari.engines.script.syntax;

import static java.util.Objects.requireNonNull;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a source into tokens, and goes on past what it cannot read. */
final class Lexer {
    private static final Set<String> KEYWORDS = Set.of(
            "as",
            "break",
            "const",
            "continue",
            "else",
            "enum",
            "false",
            "fn",
            "for",
            "if",
            "in",
            "let",
            "loop",
            "match",
            "mod",
            "mut",
            "pub",
            "return",
            "static",
            "true",
            "unsafe",
            "use",
            "while",
            "_");

    // Longer ones first.
    private static final List<String> PUNCTUATION = List.of(
            "..=", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "..", "(", ")",
            "{", "}", "[", "]", "<", ">", ",", ";", ":", ".", "=", "+", "-", "*", "/", "%", "!", "#", "|", "&");

    private static final Pattern NUMBER = Pattern.compile("[0-9]\\w*+(?:\\.[0-9]\\w*+)?");
    private static final Pattern RAW_OPENING = Pattern.compile("r(#{0,255})\"");
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:u\\{(\\p{XDigit}{1,6})}|x([0-7]\\p{XDigit})|\n\\s*+|([nrt0\\\\'\"]))");

    private final SourceFile source;
    private final String text;
    private final BiConsumer<SourceSpan, String> problems;
    private final IntPredicate endsWithItsLine;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    private boolean hasGivenUp;

    private Lexer(SourceFile source, BiConsumer<SourceSpan, String> problems, IntPredicate endsWithItsLine) {
        this.source = source;
        this.text = source.text();
        this.problems = problems;
        this.endsWithItsLine = endsWithItsLine;
    }

    static List<Token> tokens(SourceFile source, Problems problems) {
        var lexer = new Lexer(source, problems::add, start -> false);
        List<Token> tokens = lexer.all();
        if (lexer.hasGivenUp) {
            problems.throwIfAny();
        }
        return tokens;
    }

    /** The tokens if the strings that begin at some offsets were closed at the end of their first line. */
    static List<Token> tokensSupposing(SourceFile source, IntPredicate endsWithItsLine, Consumer<SourceSpan> problems) {
        return new Lexer(source, (span, message) -> problems.accept(span), endsWithItsLine).all();
    }

    private List<Token> all() {
        while (at < text.length() && !hasGivenUp) {
            next();
        }
        int end = text.stripTrailing().length();
        tokens.add(new Token(Token.Kind.END, "", new SourceSpan(source, end, end)));
        return tokens;
    }

    /** Editors differ in how they store an accent, and a name must be the same in all of them. */
    static String normalised(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    private void next() {
        int start = at;
        int c = text.codePointAt(at);
        Matcher raw = c == 'r' ? matchHere(RAW_OPENING) : null;
        if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
            at++;
        } else if (text.startsWith("//", at)) {
            at = text.indexOf('\n', at) < 0 ? text.length() : text.indexOf('\n', at);
        } else if (text.startsWith("/*", at)) {
            blockComment();
        } else if (c == '"') {
            string();
        } else if (raw != null) {
            rawString(raw);
        } else if (c >= '0' && c <= '9') {
            at = requireNonNull(matchHere(NUMBER)).end();
            add(Token.Kind.NUMBER, text.substring(start, at), start);
        } else if (startsName(at)) {
            String word = word();
            add(KEYWORDS.contains(word) ? Token.Kind.SYMBOL : Token.Kind.NAME, word, start);
        } else if (c == '\'' && startsName(at + 1)) {
            at++;
            add(Token.Kind.LABEL, "'" + word(), start);
        } else {
            punctuation(c);
        }
    }

    private void punctuation(int c) {
        int start = at;
        for (String symbol : PUNCTUATION) {
            if (text.startsWith(symbol, at)) {
                at += symbol.length();
                add(Token.Kind.SYMBOL, symbol, start);
                return;
            }
        }
        at += Character.charCount(c);
        String remedy = "Remove it.";
        if ("“”‘’'".indexOf(c) >= 0) {
            remedy = "Write text between straight double quotes (\").";
            // The words after it would be read as code.
            hasGivenUp = true;
        } else if (c == 0) {
            remedy = "Save the file with the encoding UTF-8.";
        }
        problem(start, String.format("The character U+%04X means nothing here. %s", c, remedy));
    }

    private boolean startsName(int index) {
        return index < text.length()
                && (text.charAt(index) == '_' || Character.isUnicodeIdentifierStart(text.codePointAt(index)));
    }

    private String word() {
        int start = at;
        while (at < text.length()
                && Character.isUnicodeIdentifierPart(text.codePointAt(at))
                && !Character.isIdentifierIgnorable(text.codePointAt(at))) {
            at += Character.charCount(text.codePointAt(at));
        }
        return normalised(text.substring(start, at));
    }

    private void blockComment() {
        int start = at;
        int open = 0;
        do {
            int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
            open += change;
            at += change == 0 ? 1 : 2;
        } while (open > 0 && at < text.length());
        if (open > 0) {
            unclosed(start, "This comment never ends. Close it with `*/`.");
        }
    }

    private void string() {
        int start = at++;
        boolean isOneLine = endsWithItsLine.test(start);
        var value = new StringBuilder();
        while (at < text.length() && text.charAt(at) != '"' && !(isOneLine && text.charAt(at) == '\n')) {
            if (text.charAt(at) == '\\') {
                escape(value);
            } else {
                value.append(text.charAt(at++));
            }
        }
        if (at < text.length()) {
            at++;
        } else {
            unclosed(start, "This string never ends. Close it with `\"`.");
        }
        add(Token.Kind.STRING, value.toString(), start);
    }

    private void escape(StringBuilder value) {
        int start = at;
        Matcher escape = matchHere(ESCAPE);
        at = escape == null ? at + 1 : escape.end();
        if (escape == null) {
            problem(start, "This is not an escape. Write `\\\\` for a backslash.");
        } else if (escape.group(3) != null) {
            value.append("\n\r\t\0\\'\"".charAt("nrt0\\'\"".indexOf(escape.group(3))));
        } else if (escape.group(1) != null || escape.group(2) != null) {
            int code = Integer.parseInt(Objects.requireNonNullElse(escape.group(1), escape.group(2)), 16);
            if (Character.isValidCodePoint(code) && Character.getType(code) != Character.SURROGATE) {
                value.appendCodePoint(code);
            } else {
                problem(start, "No character has this number. Check it.");
            }
        }
    }

    private void rawString(Matcher opening) {
        int start = at;
        String closing = "\"" + opening.group(1);
        int end = text.indexOf(closing, opening.end());
        if (end < 0) {
            unclosed(start, "This string never ends. Close it with `" + closing + "`.");
            return;
        }
        at = end + closing.length();
        add(Token.Kind.STRING, text.substring(opening.end(), end), start);
    }

    private @Nullable Matcher matchHere(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        return matcher.lookingAt() ? matcher : null;
    }

    private void add(Token.Kind kind, String value, int start) {
        tokens.add(new Token(kind, value, new SourceSpan(source, start, at)));
    }

    private void problem(int start, String message) {
        problems.accept(new SourceSpan(source, start, at), message);
    }

    /** Nothing after it can be trusted, so the compilation ends here. */
    private void unclosed(int start, String message) {
        problems.accept(new SourceSpan(source, start, start + 1), message);
        hasGivenUp = true;
    }
}
