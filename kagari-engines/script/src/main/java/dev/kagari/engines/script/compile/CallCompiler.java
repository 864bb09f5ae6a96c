package dev.kagari.engines.script.compile;

import static dev.kagari.engines.script.run.Type.Basic.NEVER;
import static dev.kagari.engines.script.run.Type.Basic.SCREEN;
import static dev.kagari.engines.script.run.Type.Basic.STR;
import static dev.kagari.engines.script.run.Type.Basic.UNIT;

import dev.kagari.api.Screen;
import dev.kagari.engines.script.run.Instruction;
import dev.kagari.engines.script.run.Op;
import dev.kagari.engines.script.run.Type;
import dev.kagari.engines.script.syntax.Expr;
import dev.kagari.engines.script.syntax.SourceSpan;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks and compiles calls of the script's functions and of the built-in ones. */
final class CallCompiler {
    private static final String DRAW = "rng_choose";

    private record BuiltIn(Op op, Type result, List<Type> parameters) {}

    private static final Map<String, BuiltIn> FUNCTIONS = Map.of(
            "Screen::new", new BuiltIn(Op.PUSH, SCREEN, List.of()),
            "Rat::new", new BuiltIn(Op.NEW_RAT, Type.Basic.RAT, List.of(Type.I64, Type.I64)),
            "meta::mark", new BuiltIn(Op.MARK, UNIT, List.of(STR)),
            "meta::add", new BuiltIn(Op.COUNT, UNIT, List.of(STR, Type.I64)));
    private static final Map<String, BuiltIn> SCREEN_METHODS = Map.of(
            "background", new BuiltIn(Op.BACKGROUND, SCREEN, List.of(STR)),
            "music", new BuiltIn(Op.MUSIC, SCREEN, List.of(STR)),
            "show", new BuiltIn(Op.SHOW, SCREEN, List.of(STR, STR)),
            "hide", new BuiltIn(Op.HIDE, SCREEN, List.of(STR)));

    private final BodyCompiler body;

    CallCompiler(BodyCompiler body) {
        this.body = body;
    }

    Type call(Expr.Call call) {
        String name = call.function().text();
        Symbol symbol = body.compiler.names.find(body.module, call.function(), false);
        BuiltIn builtIn = symbol == null ? FUNCTIONS.get(name) : null;
        if (symbol == null && name.equals(DRAW)) {
            return draw(call);
        } else if (call.type() != null) {
            body.error(call.type().path().span(), "Only `" + DRAW + "` takes a type. Remove this one.");
        }
        if (symbol instanceof Symbol.Fn function) {
            return script(function, call);
        } else if (builtIn != null) {
            if (name.startsWith("meta::")) {
                body.requireStory(call.span(), "write to meta");
            }
            arguments(name, builtIn.parameters(), call.arguments(), call.span());
            body.out.emit(
                    builtIn.op(), 0, Screen.EMPTY, 1 - builtIn.parameters().size(), call.span());
            return builtIn.result();
        } else if (symbol == null && Set.of("s", "choice", "ask").contains(name)) {
            return body.error(call.function().span(), String.format("`%1$s` is a macro. Write `%1$s!(…)`.", name));
        } else if (symbol == null) {
            body.compiler.names.require(body.module, call.function(), false);
        } else {
            body.error(call.function().span(), "`" + name + "` is not a function. Leave out the parentheses.");
        }
        call.arguments().forEach(argument -> body.value(argument, null));
        return NEVER;
    }

    Type method(Expr.MethodCall call) {
        Type receiver = body.value(call.receiver(), null);
        String name = call.method().text();
        BuiltIn method = receiver == SCREEN ? SCREEN_METHODS.get(name) : null;
        if (method == null) {
            return receiver == NEVER
                    ? NEVER
                    : body.error(
                            call.method().span(),
                            String.format(
                                    "`%s` has no method `%s`. Only Screen has methods: background, music, show and hide.",
                                    receiver.label(), name));
        }
        arguments(name, method.parameters(), call.arguments(), call.method().span());
        body.out.emit(method.op(), 0, -method.parameters().size(), call.method().span());
        return SCREEN;
    }

    private Type script(Symbol.Fn function, Expr.Call call) {
        if (!function.item.constant()) {
            body.requireStory(
                    call.function().span(), "call `" + call.function().text() + "`, which is not a `const fn`");
        }
        Symbol.Signature signature = body.compiler.signature(function);
        arguments(call.function().text(), signature.routine().parameters(), call.arguments(), call.span());
        body.callees.add(function);
        body.out.call(signature, call.span());
        return signature.result();
    }

    private Type draw(Expr.Call call) {
        body.requireStory(call.span(), "draw a random value");
        arguments(DRAW, List.of(), call.arguments(), call.span());
        Type type = call.type() == null ? UNIT : body.type(call.type());
        boolean drawable = type == Type.Basic.BOOL
                || (type instanceof Type.Range && !type.equals(Type.I64))
                || (type instanceof Type.Enumeration choices
                        && !choices.variants().isEmpty());
        if (!drawable && type != NEVER) {
            return body.error(
                    call.span(), "Draw a bool, an enum with variants or an Int, as in `rng_choose::<Int<1, 6>>()`.");
        }
        body.out.emit(Op.DRAW, 0, new Instruction.Draw(body.routine.path() + "/" + type.label(), type), 1, call.span());
        return type;
    }

    private void arguments(String name, List<Type> parameters, List<Expr> arguments, SourceSpan span) {
        if (parameters.size() != arguments.size()) {
            body.error(
                    span,
                    String.format(
                            "`%s` takes %s argument(s), but is given %s.", name, parameters.size(), arguments.size()));
        }
        for (int i = 0; i < arguments.size(); i++) {
            body.value(arguments.get(i), i < parameters.size() ? parameters.get(i) : null);
        }
    }
}
