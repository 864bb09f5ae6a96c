package dev.kagari.engines.script.compile;

import static dev.kagari.engines.script.run.Type.Basic.NEVER;
import static dev.kagari.engines.script.run.Type.Basic.UNIT;
import static java.util.Objects.requireNonNull;

import dev.kagari.engines.script.run.Op;
import dev.kagari.engines.script.run.Routine;
import dev.kagari.engines.script.run.Type;
import dev.kagari.engines.script.syntax.Expr;
import dev.kagari.engines.script.syntax.Item;
import dev.kagari.engines.script.syntax.Name;
import dev.kagari.engines.script.syntax.NamePath;
import dev.kagari.engines.script.syntax.SourceSpan;
import dev.kagari.engines.script.syntax.TypeName;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks and compiles the body of one routine. Every expression leaves one value on the stack. One with an error has
 * the type that fits anywhere, so that it causes no further errors.
 */
final class BodyCompiler {
    final Compiler compiler;
    final Symbol.Scope module;
    final Routine routine;
    final Type result;
    final Emitter out = new Emitter();
    final Locals locals = new Locals();
    final Set<Symbol.Fn> callees = new HashSet<>();

    private final boolean constant;
    private final OperatorCompiler operators = new OperatorCompiler(this);
    private final CallCompiler calls = new CallCompiler(this);
    private final FlowCompiler flow = new FlowCompiler(this);
    private final MatchCompiler matches = new MatchCompiler(this);
    private final StepCompiler steps = new StepCompiler(this);
    private boolean leansOnAnError;

    BodyCompiler(Compiler compiler, Symbol.Scope module, Routine routine, boolean constant, Type result) {
        this.compiler = compiler;
        this.module = module;
        this.routine = routine;
        this.constant = constant;
        this.result = result;
    }

    Symbol.Compiled compile(List<Item.Parameter> parameters, Expr expr) {
        int problemsBefore = compiler.problems.count();
        for (int i = 0; i < parameters.size(); i++) {
            Name name = parameters.get(i).name();
            if (locals.find(new NamePath(List.of(name))) != null) {
                error(name.span(), "Two parameters are named `" + name.text() + "`. Rename one.");
            }
            locals.declare(
                    name.text(), routine.parameters().get(i), parameters.get(i).mutable());
        }
        value(expr, result);
        out.emit(Op.RETURN, 0, -1, expr.span());
        out.finish(routine, locals.slots());
        boolean typed = result != NEVER && !routine.parameters().contains(NEVER);
        return new Symbol.Compiled(typed && !leansOnAnError && compiler.problems.count() == problemsBefore, callees);
    }

    /** Compiles an expression and returns its type. If one is wanted, the value is made to fit that. */
    Type value(Expr expr, @Nullable Type wanted) {
        int depth = out.depth();
        Type found = dispatch(expr, wanted);
        out.setDepth(depth + 1);
        return wanted == null ? found : fit(found, wanted, expr.span());
    }

    /** Compiles an expression, or a unit if there is none. */
    Type valueOrUnit(@Nullable Expr expr, @Nullable Type wanted, SourceSpan span) {
        return value(expr == null ? new Expr.Block(span, List.of(), null) : expr, wanted);
    }

    /** Makes the value on the stack one of the wanted type. This is where an {@code Int} saturates. */
    Type fit(Type found, Type wanted, SourceSpan span) {
        if (found == NEVER || wanted == NEVER) {
            return NEVER;
        } else if (found.equals(wanted) || (found instanceof Type.Range && wanted.equals(Type.I64))) {
            return wanted;
        } else if (found instanceof Type.Range && OperatorCompiler.isNumber(wanted)) {
            out.emit(Op.CONVERT, 0, wanted, 0, span);
            return wanted;
        }
        String remedy = wanted == UNIT
                ? "End it with `;`, or declare the result's type."
                : found == UNIT ? "Give a value, with no `;` after it." : "Change one of them.";
        return error(
                span,
                String.format("Expected the type `%s`, but found `%s`. %s", wanted.label(), found.label(), remedy));
    }

    /** The type of a value that comes from either of two branches. */
    Type join(Type one, Type other, SourceSpan span) {
        if (one == NEVER || other == NEVER || one.equals(other)) {
            return one == NEVER ? other : one;
        } else if (one instanceof Type.Range && other instanceof Type.Range) {
            return Type.I64;
        }
        error(
                span,
                String.format(
                        "This gives `%s`, where another branch gives `%s`. Make them agree.",
                        other.label(), one.label()));
        return one;
    }

    Type unit(SourceSpan span) {
        out.push(Type.NOTHING, span);
        return UNIT;
    }

    Type error(SourceSpan span, String message) {
        compiler.problems.add(span, message);
        return NEVER;
    }

    /** Reports something that a constant or a render may not do. */
    void requireStory(SourceSpan span, String deed) {
        if (constant) {
            error(
                    span,
                    "A constant, a render or any other `const fn` cannot " + deed
                            + ". Do that in an ordinary function.");
        }
    }

    Type type(TypeName name) {
        return noted(compiler.type(module, name));
    }

    /** An error reported elsewhere still makes this code unfit to run. */
    Type noted(Type type) {
        leansOnAnError |= type == NEVER;
        return type;
    }

    private Type dispatch(Expr expr, @Nullable Type wanted) {
        if (expr instanceof Expr.Literal literal) {
            return literal(literal);
        } else if (expr instanceof Expr.Reference reference) {
            return read(reference.path());
        } else if (expr instanceof Expr.Assign assign) {
            return assign(assign);
        } else if (expr instanceof Expr.Let let) {
            return let(let);
        } else if (expr instanceof Expr.Unary unary) {
            return operators.unary(unary);
        } else if (expr instanceof Expr.Binary binary) {
            return operators.binary(binary);
        } else if (expr instanceof Expr.Cast cast) {
            return operators.cast(cast);
        } else if (expr instanceof Expr.Call call) {
            return calls.call(call);
        } else if (expr instanceof Expr.MethodCall call) {
            return calls.method(call);
        } else if (expr instanceof Expr.Match match) {
            return locals.scoped(() -> matches.match(match, wanted));
        } else if (expr instanceof Expr.Template template) {
            return steps.template(template);
        } else if (expr instanceof Expr.Say say) {
            return steps.say(say);
        } else if (expr instanceof Expr.Choice choice) {
            return locals.scoped(() -> steps.choice(choice, wanted));
        } else if (expr instanceof Expr.Ask ask) {
            return steps.ask(ask);
        }
        return locals.scoped(() -> flow.compile(expr, wanted));
    }

    private Type literal(Expr.Literal literal) {
        Object value = literal.value();
        out.push(value, literal.span());
        if (value instanceof Long) {
            return Type.I64;
        }
        return value instanceof String
                ? Type.Basic.STR
                : value instanceof Boolean ? Type.Basic.BOOL : Type.Basic.DECIMAL;
    }

    private Type read(NamePath path) {
        SourceSpan span = path.span();
        Locals.Local local = locals.find(path);
        if (local != null) {
            out.load(local.slot(), span);
            return local.type();
        } else if (path.text().equals("i64::MIN") || path.text().equals("i64::MAX")) {
            out.push(path.text().endsWith("MIN") ? Long.MIN_VALUE : Long.MAX_VALUE, span);
            return Type.I64;
        }
        Symbol symbol = compiler.names.require(module, path, false);
        if (symbol instanceof Symbol.Variant variant) {
            out.push(variant.value(), span);
            return variant.type();
        } else if (symbol instanceof Symbol.Global global && global.item.mutable()) {
            requireStory(span, "read a `static mut`");
            out.emit(Op.LOAD_STATIC, global.index, 1, span);
            return noted(compiler.type(global));
        } else if (symbol instanceof Symbol.Global global) {
            Optional<Object> value = compiler.value(global);
            value.ifPresent(known -> out.push(known, span));
            return noted(value.isPresent() ? compiler.type(global) : NEVER);
        }
        return symbol == null
                ? NEVER
                : error(span, String.format("`%1$s` is a function. Call it as `%1$s(…)`.", path.text()));
    }

    private Type let(Expr.Let let) {
        Type declared = let.type() == null ? null : type(let.type());
        Type found = value(let.value(), declared);
        out.store(locals.declare(let.name().text(), declared == null ? found : declared, let.mutable()), let.span());
        return found == NEVER ? NEVER : unit(let.span());
    }

    private Type assign(Expr.Assign assign) {
        NamePath target = assign.target();
        Locals.Local local = locals.find(target);
        Symbol symbol = local == null ? compiler.names.require(module, target, false) : null;
        Symbol.Global global = symbol instanceof Symbol.Global found && found.item.mutable() ? found : null;
        Type type = local != null ? local.type() : global != null ? noted(compiler.type(global)) : NEVER;
        if (local != null ? !local.mutable() : symbol != null && global == null) {
            error(
                    target.span(),
                    String.format(
                            "`%s` cannot change. Declare it as `%s`.",
                            target.text(), local != null ? "mut" : "static mut"));
        } else if (global != null) {
            requireStory(target.span(), "change a `static mut`");
        }
        if (assign.operator().isEmpty() || type == NEVER) {
            value(assign.value(), type);
        } else {
            // As in Rust, the right side runs first, so a change that it makes to the variable is not lost.
            locals.scoped(() -> {
                Type right = value(assign.value(), null);
                int slot = locals.declare("_", right, false);
                out.store(slot, assign.span());
                out.emit(
                        local != null ? Op.LOAD_LOCAL : Op.LOAD_STATIC,
                        local != null ? local.slot() : requireNonNull(global).index,
                        1,
                        assign.span());
                out.load(slot, assign.span());
                return fit(
                        operators.arithmetic(assign.operator(), type, right, assign.span()),
                        type,
                        assign.value().span());
            });
        }
        if (local != null) {
            out.store(local.slot(), assign.span());
        } else if (global != null) {
            out.emit(Op.STORE_STATIC, global.index, -1, assign.span());
        }
        return unit(assign.span());
    }
}
