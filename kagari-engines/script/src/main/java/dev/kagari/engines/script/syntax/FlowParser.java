package dev.kagari.engines.script.syntax;

import java.util.ArrayList;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses control flow. */
final class FlowParser {
    private final TokenStream tokens;
    private final ExprParser expressions;

    FlowParser(TokenStream tokens, ExprParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    static boolean hasBody(Expr expr) {
        return expr instanceof Expr.Block
                || expr instanceof Expr.If
                || expr instanceof Expr.Match
                || expr instanceof Expr.Loop
                || expr instanceof Expr.For;
    }

    boolean atBody() {
        return tokens.at(Token.Kind.LABEL)
                || tokens.atAny(Set.of("{", "unsafe", "if", "match", "while", "loop", "for"));
    }

    boolean atJump() {
        return tokens.atAny(Set.of("break", "continue", "return"));
    }

    Expr withBody() {
        // A `static mut` needs no `unsafe` here, but those who know Rust will write it.
        if (tokens.accept("unsafe") || tokens.at("{")) {
            return expressions.block();
        } else if (tokens.at("if")) {
            return conditional();
        } else if (tokens.at("match")) {
            return match();
        }
        Name label = label();
        if (label != null) {
            tokens.expect(":");
        }
        SourceSpan span = tokens.peek().span();
        if (tokens.accept("for")) {
            Name variable = expressions.binding();
            tokens.expect("in");
            Expr from = expressions.expression();
            boolean inclusive = tokens.accept("..=");
            if (!inclusive) {
                tokens.expect("..");
            }
            return new Expr.For(span, label, variable, from, expressions.expression(), inclusive, expressions.block());
        } else if (tokens.accept("while")) {
            return new Expr.Loop(span, label, condition(), expressions.block());
        }
        tokens.expect("loop");
        return new Expr.Loop(span, label, null, expressions.block());
    }

    Expr jump() {
        Token keyword = tokens.next();
        if (keyword.is("continue")) {
            return new Expr.Continue(keyword.span(), label());
        }
        Name label = keyword.is("break") ? label() : null;
        Expr value = tokens.atAny(Set.of(";", "}", ",", ")")) ? null : expressions.expression();
        return keyword.is("break")
                ? new Expr.Break(keyword.span(), label, value)
                : new Expr.Return(keyword.span(), value);
    }

    private Expr conditional() {
        SourceSpan span = tokens.next().span();
        Expr condition = condition();
        Expr.Block then = expressions.block();
        Expr otherwise = null;
        if (tokens.accept("else")) {
            otherwise = tokens.at("if") ? tokens.nested(this::conditional) : expressions.block();
        }
        return new Expr.If(span, condition, then, otherwise);
    }

    private Expr condition() {
        if (tokens.at("let")) {
            throw tokens.fail(
                    tokens.peek().span(), "A condition cannot hold `let`. Compare with `==`, or use `match`.");
        }
        Expr condition = expressions.expression();
        if (condition instanceof Expr.Assign) {
            tokens.report(condition.span(), "This assigns. To compare, use `==`.");
        }
        return condition;
    }

    private Expr match() {
        SourceSpan span = tokens.next().span();
        Expr subject = expressions.expression();
        tokens.expect("{");
        var arms = new ArrayList<Expr.MatchArm>();
        while (!tokens.accept("}")) {
            var cases = new ArrayList<Expr.Case>();
            tokens.accept("|");
            do {
                cases.add(pattern());
            } while (tokens.accept("|"));
            Expr guard = tokens.accept("if") ? expressions.expression() : null;
            tokens.expect("=>");
            Expr value = expressions.standalone();
            arms.add(new Expr.MatchArm(cases, guard, value));
            if (!tokens.accept(",") && !tokens.at("}") && !hasBody(value)) {
                throw tokens.expected("`,` or `}`");
            }
        }
        return new Expr.Match(span, subject, arms);
    }

    private Expr.Case pattern() {
        SourceSpan start = tokens.peek().span();
        if (tokens.accept("_")) {
            return new Expr.Case(start, null, null, false, false);
        }
        Expr from = tokens.atAny(Set.of("..", "..=")) ? null : expressions.unary();
        boolean inclusive = tokens.accept("..=");
        boolean range = inclusive || tokens.accept("..");
        Expr to = range && (inclusive || from == null || !tokens.atAny(Set.of("=>", "if", "|")))
                ? expressions.unary()
                : null;
        return new Expr.Case(start.to(tokens.previous().span()), from, to, range, inclusive);
    }

    private @Nullable Name label() {
        return tokens.at(Token.Kind.LABEL)
                ? new Name(tokens.peek().text(), tokens.next().span())
                : null;
    }
}
