package dev.kagari.engines.script.compile;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.engines.script.compile.Symbol.Scope;
import dev.kagari.engines.script.run.Type;
import dev.kagari.engines.script.syntax.Item;
import dev.kagari.engines.script.syntax.Name;
import dev.kagari.engines.script.syntax.NamePath;
import dev.kagari.engines.script.syntax.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declares a script's items, and resolves paths to them as Rust does. Every item is visible everywhere. */
final class NameResolver {
    private static final int MAX_IMPORT_CHAIN = 200;

    private record Query(Scope scope, String name, boolean type) {}

    final List<Symbol.Fn> functions = new ArrayList<>();
    final List<Symbol.Global> globals = new ArrayList<>();
    final Map<String, Type.Variant> variants = new HashMap<>();

    private final Problems problems;
    private final Scope root = new Scope("crate", null, null);
    private final List<Scope> scopes = new ArrayList<>(List.of(root));

    // For one path at a time: imports may form cycles, and what is found inside a cycle depends on where it began.
    private final Map<Query, Set<Symbol>> answers = new HashMap<>();
    private int depth;
    private int statics;

    NameResolver(Item.Mod crate, Problems problems) {
        this.problems = problems;
        declare(root, crate.items());
        for (Scope scope : scopes) {
            scope.globs.forEach(use -> require(scope, use.path(), true));
            scope.imports.values().forEach(uses -> uses.forEach(use -> checkImport(scope, use)));
        }
    }

    /** What a path stands for, or null. It reports only a name that is ambiguous. */
    @Nullable
    Symbol find(Scope from, NamePath path, boolean type) {
        answers.clear();
        Set<Symbol> found = resolve(from, path, type);
        if (found.size() > 1) {
            problems.add(
                    path.span(),
                    String.format(
                            "`%s` could be any of %s. Write the whole path.",
                            path.text(),
                            found.stream().map(Symbol::path).sorted().collect(toImmutableList())));
        }
        return found.isEmpty() ? null : found.iterator().next();
    }

    /** What a path stands for, or null once that has been reported. */
    @Nullable
    Symbol require(Scope from, NamePath path, boolean type) {
        Symbol found = find(from, path, type);
        if (found == null) {
            String last = path.last().text();
            String remedy = scopes.stream()
                    .flatMap(scope -> Stream.ofNullable((type ? scope.types : scope.values).get(last)))
                    .map(elsewhere -> "Write `" + elsewhere.path() + "`, or bring that in with `use`.")
                    .findFirst()
                    .orElse("Check the spelling, or declare it.");
            problems.add(
                    path.span(),
                    String.format(
                            "No %s `%s` is known here. %s", type ? "type or module" : "name", path.text(), remedy));
        }
        return found;
    }

    private void declare(Scope module, List<Item> items) {
        for (Item item : items) {
            if (item instanceof Item.Mod mod) {
                declare(addScope(module, mod.name(), null), mod.items());
            } else if (item instanceof Item.Enumeration enumeration) {
                declareEnum(module, enumeration);
            } else if (item instanceof Item.Global global) {
                globals.add(add(
                        module.values,
                        global.name(),
                        new Symbol.Global(module, global, global.mutable() ? statics++ : -1)));
            } else if (item instanceof Item.Fn function) {
                functions.add(add(module.values, function.name(), new Symbol.Fn(module, function)));
            } else if (item instanceof Item.Use use) {
                Name as = use.as();
                (as == null ? module.globs : module.imports.computeIfAbsent(as.text(), name -> new ArrayList<>()))
                        .add(use);
            }
        }
    }

    private void declareEnum(Scope module, Item.Enumeration item) {
        String path = module.path() + "::" + item.name().text();
        var values = new ArrayList<Type.Variant>();
        item.variants()
                .forEach(name -> values.add(new Type.Variant(path + "::" + name.text(), name.text(), values.size())));
        var type = new Type.Enumeration(path, List.copyOf(values));
        Scope scope = addScope(module, item.name(), type);
        for (Type.Variant value : values) {
            add(scope.values, item.variants().get(value.ordinal()), new Symbol.Variant(value.path(), type, value));
            variants.put(value.path(), value);
        }
    }

    private Scope addScope(Scope module, Name name, Type.@Nullable Enumeration type) {
        Scope scope = add(module.types, name, new Scope(module.path() + "::" + name.text(), module, type));
        scopes.add(scope);
        return scope;
    }

    private <S extends Symbol> S add(Map<String, Symbol> namespace, Name name, S symbol) {
        if (namespace.putIfAbsent(name.text(), symbol) != null) {
            problems.add(name.span(), "`" + name.text() + "` is declared twice. Rename one.");
        }
        return symbol;
    }

    private void checkImport(Scope scope, Item.Use use) {
        Name as = requireNonNull(use.as());
        Symbol type = find(scope, use.path(), true);
        Symbol value = type == null ? require(scope, use.path(), false) : find(scope, use.path(), false);
        if ((type != null && scope.types.containsKey(as.text()))
                || (value != null && scope.values.containsKey(as.text()))) {
            problems.add(
                    as.span(), "`" + as.text() + "` is also declared in this module. Rename the import with `as`.");
        }
    }

    private Set<Symbol> resolve(Scope from, NamePath path, boolean type) {
        Set<Symbol> found = Set.of(from);
        for (int i = 0; i < path.names().size(); i++) {
            if (found.size() != 1 || !(found.iterator().next() instanceof Scope scope)) {
                return found;
            }
            String name = path.names().get(i).text();
            boolean wantsType = type || i < path.names().size() - 1;
            if (wantsType && name.equals("super")) {
                found = scope.parent == null ? Set.of() : Set.of(scope.parent);
            } else if (wantsType && i == 0 && (name.equals("crate") || name.equals("self"))) {
                found = Set.of(name.equals("self") ? from : root);
            } else {
                found = lookUp(new Query(scope, name, wantsType));
            }
        }
        return found;
    }

    private Set<Symbol> lookUp(Query query) {
        Scope scope = query.scope();
        Symbol own = (query.type() ? scope.types : scope.values).get(query.name());
        if (own != null) {
            return Set.of(own);
        }
        Set<Symbol> known = answers.putIfAbsent(query, Set.of());
        if (known != null || depth == MAX_IMPORT_CHAIN) {
            return Objects.requireNonNullElse(known, Set.of());
        }
        depth++;
        var found = new LinkedHashSet<Symbol>();
        for (Item.Use use : scope.imports.getOrDefault(query.name(), List.of())) {
            found.addAll(resolve(scope, use.path(), query.type()));
        }
        for (Item.Use glob : found.isEmpty() ? scope.globs : List.<Item.Use>of()) {
            for (Symbol source : resolve(scope, glob.path(), true)) {
                found.addAll(lookUp(new Query((Scope) source, query.name(), query.type())));
            }
        }
        depth--;
        answers.put(query, found);
        return found;
    }
}
