package dev.kagari.engines.script.compile;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Screen;
import dev.kagari.engines.script.compile.Symbol.Scope;
import dev.kagari.engines.script.run.Machine;
import dev.kagari.engines.script.run.Program;
import dev.kagari.engines.script.run.Routine;
import dev.kagari.engines.script.run.Type;
import dev.kagari.engines.script.syntax.Expr;
import dev.kagari.engines.script.syntax.Item;
import dev.kagari.engines.script.syntax.Name;
import dev.kagari.engines.script.syntax.Problems;
import dev.kagari.engines.script.syntax.TypeName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Checks a script's items and turns them into a program. Each is compiled when first needed, as constants require. */
public final class Compiler {
    private static final int MAX_DEPENDENCY_CHAIN = 50;
    private static final Map<String, Type> BUILT_IN = Map.of(
            "bool",
            Type.Basic.BOOL,
            "str",
            Type.Basic.STR,
            "i64",
            Type.I64,
            "Rat",
            Type.Basic.RAT,
            "Decimal",
            Type.Basic.DECIMAL,
            "Screen",
            Type.Basic.SCREEN,
            "()",
            Type.Basic.UNIT);

    // Stands for the value of a constant whose error has been reported.
    private static final Object BROKEN = new Object();

    private record Job(Symbol symbol, String part) {}

    final Problems problems;
    final NameResolver names;
    private final List<Routine> routines = new ArrayList<>();
    private final Set<Symbol.Fn> renders = new LinkedHashSet<>();
    private final Set<Job> underWay = new HashSet<>();
    private final Machine machine = new Machine();

    private Compiler(Item.Mod crate, Problems problems) {
        this.problems = problems;
        this.names = new NameResolver(crate, problems);
    }

    public static Program compile(Item.Mod crate, Problems problems) {
        var compiler = new Compiler(crate, problems);
        Program program = compiler.program();
        if (program.entries().isEmpty()) {
            problems.add(crate.name().span(), "The script has no scene to start at. Put `#[entry]` before a function.");
        }
        problems.throwIfAny();
        return program;
    }

    private Program program() {
        var statics = new ArrayList<Program.Static>();
        for (Symbol.Global global : names.globals) {
            Object value = value(global).orElse(BROKEN);
            if (global.item.mutable()) {
                requireStorable(type(global), global.item.type());
                statics.add(new Program.Static(global.path(), type(global), value));
            }
        }
        var functions = new HashMap<String, Routine>();
        var entries = new LinkedHashMap<String, Routine>();
        for (Symbol.Fn function : names.functions) {
            body(function);
            Routine routine = signature(function).routine();
            functions.put(function.path(), routine);
            if (function.item.entry()) {
                entries.put(function.path(), routine);
                for (int i = 0; i < routine.parameters().size(); i++) {
                    requireStorable(
                            routine.parameters().get(i),
                            function.item.parameters().get(i).type());
                }
            }
        }
        // A render cannot look into its screen, so if it works once it always will.
        renders.forEach(render -> run(signature(render).routine(), Set.of(render), Screen.EMPTY));
        return new Program(List.copyOf(routines), functions, entries, statics, names.variants);
    }

    Type type(Scope module, TypeName name) {
        if (!name.bounds().isEmpty()) {
            return range(module, name);
        }
        Symbol declared = names.find(module, name.path(), true);
        Type builtIn = BUILT_IN.get(name.path().text());
        if (declared instanceof Scope scope && scope.type != null) {
            return scope.type;
        } else if (builtIn != null) {
            return builtIn;
        } else if (declared != null || name.path().text().matches("Int|String|char|[iuf](8|16|32|64|128|size)")) {
            problems.add(
                    name.path().span(),
                    String.format(
                            "`%s` is not a type. Use bool, str, i64, Int<low, high>, Rat, Decimal or an enum.",
                            name.path().text()));
        } else {
            names.require(module, name.path(), true);
        }
        return Type.Basic.NEVER;
    }

    Type type(Symbol.Global global) {
        if (global.type == null) {
            global.type = once(global, "type", global.item.name(), () -> type(global.module, global.item.type()))
                    .orElse(Type.Basic.NEVER);
        }
        return global.type;
    }

    /** A constant's value or a variable's initial one; empty if it has an error. */
    Optional<Object> value(Symbol.Global global) {
        if (global.value == null) {
            global.value = once(
                            global,
                            "value",
                            global.item.name(),
                            () -> evaluate(global.module, global.item.value(), type(global))
                                    .orElse(BROKEN))
                    .orElse(BROKEN);
        }
        return Optional.of(global.value).filter(value -> !value.equals(BROKEN));
    }

    Symbol.Signature signature(Symbol.Fn function) {
        if (function.signature == null) {
            Item.Fn item = function.item;
            Function<TypeName, Type> resolve =
                    name -> once(function, "signature", item.name(), () -> type(function.module, name))
                            .orElse(Type.Basic.NEVER);
            List<Type> parameters = item.parameters().stream()
                    .map(Item.Parameter::type)
                    .map(resolve)
                    .collect(toImmutableList());
            Type result = item.result() == null ? Type.Basic.UNIT : resolve.apply(item.result());
            function.signature = new Symbol.Signature(
                    new Routine(
                            routines.size(),
                            function.path(),
                            parameters,
                            item.parameters().stream()
                                    .map(parameter -> parameter.name().text())
                                    .collect(toImmutableList())),
                    result);
            routines.add(function.signature.routine());
        }
        return function.signature;
    }

    void noteRender(Symbol.Fn render) {
        renders.add(render);
    }

    /** Works out a constant expression; empty if it has an error. */
    Optional<Object> evaluate(Scope module, Expr expr, Type type) {
        var routine = new Routine(-1, module.path(), List.of(), List.of());
        Symbol.Compiled compiled = new BodyCompiler(this, module, routine, true, type).compile(List.of(), expr);
        return compiled.sound() && type != Type.Basic.NEVER ? run(routine, compiled.callees()) : Optional.empty();
    }

    private Symbol.Compiled body(Symbol.Fn function) {
        if (function.body == null) {
            Symbol.Signature signature = signature(function);
            var body = new BodyCompiler(
                    this, function.module, signature.routine(), function.item.constant(), signature.result());
            function.body = once(
                            function,
                            "body",
                            function.item.name(),
                            () -> body.compile(function.item.parameters(), function.item.body()))
                    .orElse(new Symbol.Compiled(false, Set.of()));
        }
        return function.body;
    }

    private Optional<Object> run(Routine routine, Set<Symbol.Fn> callees, Object... arguments) {
        var needed = new HashSet<>(callees);
        var waiting = new ArrayDeque<>(callees);
        while (!waiting.isEmpty()) {
            Symbol.Compiled compiled = body(waiting.remove());
            if (!compiled.sound()) {
                return Optional.empty();
            }
            compiled.callees().stream().filter(needed::add).forEach(waiting::add);
        }
        try {
            return Optional.of(machine.evaluate(routine, arguments));
        } catch (Machine.Failure e) {
            problems.add(e.span(), String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private Type range(Scope module, TypeName name) {
        if (evaluate(module, name.bounds().get(0), Type.I64).orElse(BROKEN) instanceof Long low
                && evaluate(module, name.bounds().get(1), Type.I64).orElse(BROKEN) instanceof Long high) {
            if (low <= high) {
                return new Type.Range(low, high);
            }
            problems.add(name.bounds().get(0).span(), "The lower bound is above the upper. Swap them.");
        }
        return Type.Basic.NEVER;
    }

    private <T> Optional<T> once(Symbol symbol, String part, Name name, Supplier<T> work) {
        var job = new Job(symbol, part);
        if (underWay.size() == MAX_DEPENDENCY_CHAIN || !underWay.add(job)) {
            problems.add(
                    name.span(),
                    String.format(
                            "`%s` depends on itself, or on a chain of more than %s later constants. Give one of them a plain value.",
                            name.text(), MAX_DEPENDENCY_CHAIN));
            return Optional.empty();
        }
        T result = work.get();
        underWay.remove(job);
        return Optional.of(result);
    }

    private void requireStorable(Type type, TypeName name) {
        if (type == Type.Basic.SCREEN || type == Type.Basic.UNIT) {
            problems.add(name.path().span(), "A save cannot hold a `" + type.label() + "` here. Use another type.");
        }
    }
}
