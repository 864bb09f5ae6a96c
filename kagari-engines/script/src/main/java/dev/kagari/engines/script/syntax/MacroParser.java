package dev.kagari.engines.script.syntax;

import static dev.kagari.api.backport.Streams.toImmutableList;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses {@code s!}, {@code choice!} and {@code ask!}, and the variables in their texts. */
final class MacroParser {
    private static final Pattern BRACES = Pattern.compile("\\{\\{|}}|\\{([\\p{L}_][\\p{L}\\p{M}\\p{N}_:]*+)}|[{}]");

    private final TokenStream tokens;
    private final ExprParser expressions;

    MacroParser(TokenStream tokens, ExprParser expressions) {
        this.tokens = tokens;
        this.expressions = expressions;
    }

    Expr macro() {
        Name name = tokens.name("a macro");
        SourceSpan span = name.span().to(tokens.next().span());
        tokens.expect("(");
        return switch (name.text()) {
            case "s" -> say(span);
            case "choice" -> new Expr.Choice(span, id(), tokens.listUntil(")", this::arm));
            case "ask" -> new Expr.Ask(span, id(), lastText());
            default ->
                throw tokens.fail(span, "There is no macro `" + name.text() + "!`. Use `s!`, `choice!` or `ask!`.");
        };
    }

    private Expr say(SourceSpan span) {
        var given = new HashSet<String>();
        Expr who = null;
        Expr voice = null;
        NamePath render = null;
        while (tokens.at(Token.Kind.NAME) && tokens.peek(1).is("=")) {
            Name setting = tokens.name("a setting");
            tokens.next();
            if (!given.add(setting.text())) {
                tokens.report(setting.span(), "`" + setting.text() + "` is given twice. Remove one.");
            }
            switch (setting.text()) {
                case "who" -> who = text();
                case "voice" -> voice = text();
                case "render" -> render = tokens.path("the name of a render");
                default ->
                    throw tokens.fail(
                            setting.span(), "A line has no `" + setting.text() + "`. Use `who`, `voice` or `render`.");
            }
            tokens.expect(",");
        }
        return new Expr.Say(span, who, voice, render, lastText());
    }

    private Name id() {
        if (!tokens.at(Token.Kind.NAME) || !tokens.peek().text().equals("id")) {
            throw tokens.expected("`id = \"…\"`, by which saves know this step");
        }
        tokens.next();
        tokens.expect("=");
        if (!tokens.at(Token.Kind.STRING)) {
            throw tokens.expected("the id as a string");
        }
        Token id = tokens.next();
        if (id.text().isBlank() || id.text().contains("/")) {
            tokens.report(id.span(), "An id cannot be blank or hold `/`. Choose another.");
        }
        if (!tokens.at(")")) {
            tokens.expect(",");
        }
        return new Name(Lexer.normalised(id.text()), id.span());
    }

    private Expr.ChoiceArm arm() {
        Expr text = text();
        Expr guard = tokens.accept("if") ? expressions.expression() : null;
        tokens.expect("=>");
        return new Expr.ChoiceArm(text, guard, expressions.expression());
    }

    private Expr lastText() {
        Expr text = text();
        if (tokens.accept(",") && !tokens.at(")")) {
            throw tokens.fail(
                    tokens.peek().span(),
                    "The text comes last. Put settings before it, and variables in it as `{name}`.");
        }
        tokens.expect(")");
        return text;
    }

    private Expr text() {
        Expr text = expressions.expression();
        return text instanceof Expr.Literal literal && literal.value() instanceof String string
                ? template(string, literal.span())
                : text;
    }

    private Expr template(String text, SourceSpan span) {
        var parts = new ArrayList<Expr>();
        var plain = new StringBuilder();
        String written = span.source().text().substring(span.start(), span.end());
        Matcher braces = BRACES.matcher(text);
        int done = 0;
        int searchFrom = 0;
        while (braces.find()) {
            plain.append(text, done, braces.start());
            done = braces.end();
            // Escapes shift the text against the source, so the braces are looked for there.
            int found = searchFrom < 0 ? -1 : written.indexOf(braces.group(), searchFrom);
            searchFrom = found < 0 ? -1 : found + braces.group().length();
            SourceSpan here =
                    found < 0 ? span : new SourceSpan(span.source(), span.start() + found, span.start() + searchFrom);
            if (braces.group(1) != null) {
                parts.add(new Expr.Literal(span, plain.toString()));
                plain.setLength(0);
                List<Name> names = Stream.of(Lexer.normalised(braces.group(1)).split("::", -1))
                        .map(name -> new Name(name, here))
                        .collect(toImmutableList());
                parts.add(new Expr.Reference(here, new NamePath(names)));
            } else if (braces.group().length() == 2) {
                plain.append(braces.group().charAt(0));
            } else {
                tokens.report(here, "Braces hold one variable, as in `{name}`. Write `{{` or `}}` for a brace itself.");
                break;
            }
        }
        var rest =
                new Expr.Literal(span, plain.append(text, done, text.length()).toString());
        parts.add(rest);
        return parts.size() == 1 ? rest : new Expr.Template(span, parts);
    }
}
