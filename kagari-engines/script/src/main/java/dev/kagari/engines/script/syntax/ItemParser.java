package dev.kagari.engines.script.syntax;

import static dev.kagari.api.backport.Streams.toImmutableList;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the items of a module. */
final class ItemParser {
    private final TokenStream tokens;
    private final Sources sources;
    private final ExprParser expressions;

    ItemParser(TokenStream tokens, Sources sources) {
        this.tokens = tokens;
        this.sources = sources;
        this.expressions = new ExprParser(tokens);
    }

    List<Item> file() {
        var items = new ArrayList<Item>();
        while (!tokens.at(Token.Kind.END)) {
            tokens.recovering(() -> item(items));
        }
        return items;
    }

    private void item(List<Item> items) {
        SourceSpan entry = attributes();
        if (tokens.accept("pub") && tokens.accept("(")) {
            tokens.name("`crate` or `super`");
            tokens.expect(")");
        }
        boolean function =
                tokens.at("fn") || (tokens.at("const") && tokens.peek(1).is("fn"));
        if (entry != null && !function) {
            tokens.report(entry, "Only a function can be an entry. Move `#[entry]` to one.");
        }
        if (function) {
            items.add(function(entry != null));
        } else if (tokens.accept("mod")) {
            items.add(tokens.nested(this::module));
        } else if (tokens.accept("use")) {
            items.addAll(use(List.of()));
            tokens.endStatement();
        } else if (tokens.accept("enum")) {
            Name name = tokens.name("the enum's name");
            tokens.expect("{");
            items.add(new Item.Enumeration(name, tokens.listUntil("}", () -> tokens.name("a variant's name"))));
        } else if (tokens.at("static") || tokens.at("const")) {
            items.add(global());
        } else {
            throw tokens.expected("`fn`, `mod`, `use`, `enum`, `static` or `const`");
        }
    }

    /** Returns where {@code #[entry]} stands, if it does. */
    private @Nullable SourceSpan attributes() {
        SourceSpan entry = null;
        while (tokens.accept("#")) {
            tokens.expect("[");
            Name name = tokens.name("`entry`");
            if (name.text().equals("entry")) {
                entry = name.span();
            } else {
                if (!Set.of("derive", "allow").contains(name.text())) {
                    tokens.report(
                            name.span(),
                            "The only attribute with a meaning is `#[entry]`. Correct this one or remove it.");
                }
                if (tokens.accept("(")) {
                    tokens.listUntil(")", () -> tokens.path("a name"));
                }
            }
            tokens.expect("]");
        }
        return entry;
    }

    private Item module() {
        Name name = tokens.name("the module's name");
        if (tokens.accept(";")) {
            return new Item.Mod(name, sources.parseModule(name, tokens.depth()));
        }
        var items = new ArrayList<Item>();
        expressions.braced(() -> item(items));
        return new Item.Mod(name, items);
    }

    private List<Item> use(List<Name> prefix) {
        if (!prefix.isEmpty() && tokens.accept("*")) {
            return List.of(new Item.Use(new NamePath(prefix), null));
        } else if (tokens.accept("{")) {
            return tokens.listUntil("}", () -> tokens.nested(() -> use(prefix))).stream()
                    .flatMap(List::stream)
                    .collect(toImmutableList());
        }
        var names = new ArrayList<>(prefix);
        Name name = tokens.name("a path");
        if (prefix.isEmpty() || !name.text().equals("self")) {
            names.add(name);
        }
        if (tokens.accept("::")) {
            return tokens.nested(() -> use(names));
        }
        var path = new NamePath(names);
        return List.of(new Item.Use(path, tokens.accept("as") ? tokens.name("a new name") : path.last()));
    }

    private Item global() {
        boolean mutable = tokens.next().is("static") && tokens.accept("mut");
        Name name = tokens.name("a name");
        tokens.expect(":");
        TypeName type = expressions.type();
        tokens.expect("=");
        Expr value = expressions.expression();
        tokens.endStatement();
        return new Item.Global(name, mutable, type, value);
    }

    private Item function(boolean entry) {
        boolean constant = tokens.accept("const");
        tokens.expect("fn");
        Name name = tokens.name("the function's name");
        tokens.expect("(");
        List<Item.Parameter> parameters = tokens.listUntil(")", () -> {
            boolean mutable = tokens.accept("mut");
            Name parameter = expressions.binding();
            tokens.expect(":");
            return new Item.Parameter(parameter, mutable, expressions.type());
        });
        TypeName result = tokens.accept("->") ? expressions.type() : null;
        return new Item.Fn(name, constant, entry, parameters, result, expressions.block());
    }
}
