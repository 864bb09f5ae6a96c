package dev.kagari.engines.script.syntax;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses expressions, blocks and types. */
final class ExprParser {
    private static final List<Set<String>> LOOSEST_FIRST = List.of(
            Set.of("||"),
            Set.of("&&"),
            Set.of("==", "!=", "<", "<=", ">", ">="),
            Set.of("+", "-"),
            Set.of("*", "/", "%"));
    private static final Set<String> ASSIGNMENTS = Set.of("=", "+=", "-=", "*=", "/=", "%=");
    private static final Set<String> ITEMS = Set.of("fn", "mod", "use", "enum", "static", "const", "#");
    private static final int MAX_NUMBER_LENGTH = 100;

    private final TokenStream tokens;
    private final FlowParser flow;
    private final MacroParser macros;

    ExprParser(TokenStream tokens) {
        this.tokens = tokens;
        this.flow = new FlowParser(tokens, this);
        this.macros = new MacroParser(tokens, this);
    }

    Expr expression() {
        return tokens.nested(() -> {
            Expr left = binary(0);
            if (!tokens.atAny(ASSIGNMENTS)) {
                return left;
            }
            String operator = tokens.next().text().replace("=", "");
            if (!(left instanceof Expr.Reference target)) {
                throw tokens.fail(left.span(), "Only a variable can be assigned to. To compare, use `==`.");
            }
            Expr value = expression();
            return new Expr.Assign(left.span().to(value.span()), operator, target.path(), value);
        });
    }

    Expr.Block block() {
        var statements = new ArrayList<Expr>();
        var tail = new ArrayList<Expr>();
        SourceSpan span = tokens.nested(() -> braced(() -> {
            Expr statement = statement();
            if (tokens.at("}") && !(statement instanceof Expr.Let)) {
                tail.add(statement);
                return;
            }
            statements.add(statement);
            if (!FlowParser.hasBody(statement)) {
                tokens.endStatement();
            }
        }));
        return new Expr.Block(span, statements, tail.isEmpty() ? null : tail.get(0));
    }

    /** Reads the statements or items between braces, and returns the closing brace's span. */
    SourceSpan braced(Runnable one) {
        SourceSpan opening = tokens.expect("{").span();
        while (!tokens.at("}")) {
            if (tokens.at(Token.Kind.END)) {
                throw tokens.fail(opening, "This `{` is never closed. Add its `}`.");
            } else if (!tokens.accept(";")) {
                tokens.recovering(one);
            }
        }
        return tokens.next().span();
    }

    /** An expression in a place where one with a body ends at its closing brace. */
    Expr standalone() {
        return flow.atBody() ? tokens.nested(flow::withBody) : expression();
    }

    TypeName type() {
        if (tokens.accept("(")) {
            return new TypeName(
                    new NamePath(List.of(new Name("()", tokens.expect(")").span()))), List.of());
        } else if (tokens.at("&")) {
            throw tokens.fail(tokens.peek().span(), "There are no references. Write the type alone, such as `str`.");
        }
        NamePath path = tokens.path("a type");
        if (!path.text().equals("Int") || !tokens.accept("<")) {
            return new TypeName(path, List.of());
        }
        Expr low = unary();
        tokens.expect(",");
        Expr high = unary();
        tokens.expect(">");
        return new TypeName(path, List.of(low, high));
    }

    /** A new variable's name, or {@code _}. */
    Name binding() {
        return tokens.at("_") ? new Name("_", tokens.next().span()) : tokens.name("a name");
    }

    Expr unary() {
        if (!tokens.at("-") && !tokens.at("!")) {
            return postfix();
        }
        Token operator = tokens.next();
        if (operator.is("-") && tokens.at(Token.Kind.NUMBER)) {
            return number(operator.span(), "-");
        }
        Expr operand = tokens.nested(this::unary);
        return new Expr.Unary(operator.span().to(operand.span()), operator.text(), operand);
    }

    private Expr statement() {
        if (tokens.atAny(ITEMS)) {
            throw tokens.fail(
                    tokens.peek().span(), "An item cannot stand inside a function. Move it out, or add a `}` above.");
        } else if (!tokens.at("let")) {
            return standalone();
        }
        SourceSpan span = tokens.next().span();
        boolean mutable = tokens.accept("mut");
        Name name = binding();
        TypeName type = tokens.accept(":") ? type() : null;
        if (!tokens.accept("=")) {
            throw tokens.expected("`=` and the variable's first value");
        }
        return new Expr.Let(span, name, mutable, type, expression());
    }

    private Expr binary(int level) {
        if (level == LOOSEST_FIRST.size()) {
            return cast();
        }
        Expr left = binary(level + 1);
        while (tokens.atAny(LOOSEST_FIRST.get(level))) {
            tokens.deepen();
            String operator = tokens.next().text();
            Expr right = binary(level + 1);
            left = new Expr.Binary(left.span().to(right.span()), operator, left, right);
            if (LOOSEST_FIRST.get(level).contains("==") && tokens.atAny(LOOSEST_FIRST.get(level))) {
                throw tokens.fail(tokens.peek().span(), "Comparisons cannot be chained. Join them with `&&`.");
            }
        }
        return left;
    }

    private Expr cast() {
        Expr value = unary();
        while (tokens.accept("as")) {
            tokens.deepen();
            TypeName type = type();
            value = new Expr.Cast(value.span().to(type.path().span()), value, type);
        }
        return value;
    }

    private Expr postfix() {
        Expr value = primary();
        while (tokens.accept(".")) {
            tokens.deepen();
            Name method = tokens.name("a method's name");
            List<Expr> arguments = arguments();
            value = new Expr.MethodCall(value.span().to(tokens.previous().span()), value, method, arguments);
        }
        return value;
    }

    private Expr primary() {
        Token token = tokens.peek();
        if (tokens.at(Token.Kind.NUMBER)) {
            return number(token.span(), "");
        } else if (tokens.at(Token.Kind.STRING)) {
            return new Expr.Literal(token.span(), tokens.next().text());
        } else if (tokens.accept("true") || tokens.accept("false")) {
            return new Expr.Literal(token.span(), token.is("true"));
        } else if (tokens.accept("(")) {
            Expr inner = tokens.at(")") ? new Expr.Block(token.span(), List.of(), null) : expression();
            tokens.expect(")");
            return inner;
        } else if (flow.atBody()) {
            return flow.withBody();
        } else if (flow.atJump()) {
            return flow.jump();
        }
        return tokens.peek(1).is("!") && tokens.at(Token.Kind.NAME) ? macros.macro() : pathOrCall();
    }

    private Expr pathOrCall() {
        NamePath path = tokens.path("an expression");
        TypeName type = null;
        if (tokens.accept("::")) {
            tokens.expect("<");
            type = type();
            tokens.expect(">");
        } else if (!tokens.at("(")) {
            return new Expr.Reference(path.span(), path);
        }
        List<Expr> arguments = arguments();
        return new Expr.Call(path.span().to(tokens.previous().span()), path, type, arguments);
    }

    private List<Expr> arguments() {
        tokens.expect("(");
        return tokens.listUntil(")", this::expression);
    }

    private Expr number(SourceSpan start, String sign) {
        Token token = tokens.next();
        SourceSpan span = start.to(token.span());
        String digits = token.text().replace("_", "").replaceFirst("i64$", "");
        if (digits.length() <= MAX_NUMBER_LENGTH && digits.matches("[0-9]+\\.[0-9]+")) {
            return new Expr.Literal(span, new BigDecimal(sign + digits));
        }
        try {
            int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0b") ? 2 : 10;
            return new Expr.Literal(span, Long.parseLong(sign + digits.substring(radix == 10 ? 0 : 2), radix));
        } catch (NumberFormatException e) {
            throw tokens.fail(
                    span, "This is not a number. Write an integer that fits `i64`, or a Decimal such as `1.25`.");
        }
    }
}
