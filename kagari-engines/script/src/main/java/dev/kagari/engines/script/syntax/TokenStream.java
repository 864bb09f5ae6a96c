package dev.kagari.engines.script.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The parsers' place among a file's tokens. */
final class TokenStream {
    private static final int MAX_NESTING = 1000;

    /** Abandons the statement or item in hand, whose error has been reported. */
    static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Abandoned() {
            super(null, null, false, false);
        }
    }

    private final List<Token> tokens;
    private final Problems problems;
    private int at;
    private int depth;
    private int lastFailure = -1;

    private TokenStream(List<Token> tokens, Problems problems, int depth) {
        this.tokens = tokens;
        this.problems = problems;
        this.depth = depth;
    }

    static TokenStream of(SourceFile source, Problems problems, int depth) {
        return new TokenStream(Lexer.tokens(source, problems), problems, depth);
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(at + ahead, tokens.size() - 1));
    }

    Token previous() {
        return tokens.get(Math.max(0, at - 1));
    }

    Token next() {
        Token token = peek();
        at = Math.min(at + 1, tokens.size() - 1);
        return token;
    }

    boolean at(String symbol) {
        return peek().is(symbol);
    }

    boolean at(Token.Kind kind) {
        return peek().kind() == kind;
    }

    boolean atAny(Set<String> symbols) {
        return at(Token.Kind.SYMBOL) && symbols.contains(peek().text());
    }

    boolean accept(String symbol) {
        boolean found = at(symbol);
        at += found ? 1 : 0;
        return found;
    }

    Token expect(String symbol) {
        if (symbol.equals(">") && at(">=")) {
            // As in `Int<0, 9>= 3`.
            SourceSpan both = peek().span();
            tokens.set(
                    at, new Token(Token.Kind.SYMBOL, "=", new SourceSpan(both.source(), both.start() + 1, both.end())));
            return peek();
        } else if (!at(symbol)) {
            throw expected("`" + symbol + "`");
        }
        return next();
    }

    /** A semicolon that is missing at the end of a line is reported, and what follows is still read. */
    void endStatement() {
        if (accept(";")) {
            return;
        }
        SourceSpan last = previous().span();
        int lineEnd = last.source().text().indexOf('\n', last.end());
        if (!at("}") && (lineEnd < 0 || lineEnd > peek().span().start())) {
            throw expected("`;`");
        }
        problems.add(new SourceSpan(last.source(), last.end(), last.end()), "Expected `;` here. Add it.");
    }

    Name name(String what) {
        if (!at(Token.Kind.NAME)) {
            throw expected(what);
        }
        return new Name(peek().text(), next().span());
    }

    NamePath path(String what) {
        var names = new ArrayList<>(List.of(name(what)));
        while (at("::") && peek(1).kind() == Token.Kind.NAME) {
            next();
            names.add(name(what));
        }
        return new NamePath(names);
    }

    /** Reads items separated by commas, with one allowed at the end, and the closing symbol. */
    <T> List<T> listUntil(String closing, Supplier<T> item) {
        var items = new ArrayList<T>();
        while (!accept(closing)) {
            items.add(item.get());
            if (!accept(",") && !at(closing)) {
                throw expected("`,` or `" + closing + "`");
            }
        }
        return items;
    }

    Abandoned expected(String what) {
        return fail(peek().span(), "Expected " + what + ", but found " + peek().describe() + ".");
    }

    Abandoned fail(SourceSpan span, String message) {
        // One token that is out of place may trip every construct around it.
        if (at != lastFailure) {
            problems.add(span, message);
        }
        lastFailure = at;
        return new Abandoned();
    }

    void report(SourceSpan span, String message) {
        problems.add(span, message);
    }

    int depth() {
        return depth;
    }

    /** Counts one more level of the tree, until the enclosing {@link #nested} ends. */
    void deepen() {
        if (++depth > MAX_NESTING) {
            problems.add(
                    peek().span(),
                    "This is nested more than " + MAX_NESTING + " deep. Break it up with variables or functions.");
            problems.throwIfAny();
        }
    }

    <T> T nested(Supplier<T> parser) {
        int before = depth;
        try {
            deepen();
            return parser.get();
        } finally {
            depth = before;
        }
    }

    /** Reads one statement or item. After an error, it passes over the rest of it. */
    void recovering(Runnable parser) {
        int start = at;
        try {
            parser.run();
        } catch (Abandoned e) {
            int failure = at;
            at = start;
            for (int open = 0; !at(Token.Kind.END) && !(open == 0 && at("}") && at > start); ) {
                Token token = next();
                open = Math.max(0, open + (token.is("{") ? 1 : token.is("}") ? -1 : 0));
                boolean ends = token.is(";") || (token.is("}") && !at("else") && !at(";") && !at(",") && !at(")"));
                if (open == 0 && ends && at > failure) {
                    return;
                }
            }
        }
    }
}
