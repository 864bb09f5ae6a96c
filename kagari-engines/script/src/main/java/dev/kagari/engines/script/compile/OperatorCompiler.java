package dev.kagari.engines.script.compile;

import static dev.kagari.engines.script.run.Type.Basic.BOOL;
import static dev.kagari.engines.script.run.Type.Basic.DECIMAL;
import static dev.kagari.engines.script.run.Type.Basic.NEVER;
import static dev.kagari.engines.script.run.Type.Basic.RAT;
import static dev.kagari.engines.script.run.Type.Basic.STR;
import static java.util.Objects.requireNonNull;

import dev.kagari.engines.script.run.Op;
import dev.kagari.engines.script.run.Type;
import dev.kagari.engines.script.syntax.Expr;
import dev.kagari.engines.script.syntax.SourceSpan;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks and compiles operators and casts. */
final class OperatorCompiler {
    private static final Map<String, Op> ARITHMETIC =
            Map.of("+", Op.ADD, "-", Op.SUBTRACT, "*", Op.MULTIPLY, "/", Op.DIVIDE, "%", Op.REMAINDER);

    private final BodyCompiler body;

    OperatorCompiler(BodyCompiler body) {
        this.body = body;
    }

    static boolean isNumber(Type type) {
        return type instanceof Type.Range || type == RAT || type == DECIMAL;
    }

    Type unary(Expr.Unary unary) {
        if (unary.operator().equals("!")) {
            body.value(unary.operand(), BOOL);
            body.out.emit(Op.NOT, 0, 0, unary.span());
            return BOOL;
        }
        body.out.push(0L, unary.span());
        Type type = body.value(unary.operand(), null);
        return isNumber(type) || type == NEVER
                ? arithmetic("-", Type.I64, type, unary.span())
                : body.error(unary.span(), "`-` needs a number, but this is `" + type.label() + "`.");
    }

    Type binary(Expr.Binary binary) {
        String operator = binary.operator();
        if (operator.equals("&&") || operator.equals("||")) {
            var decided = new Expr.Literal(binary.span(), operator.equals("||"));
            var then = new Expr.Block(binary.span(), List.of(), operator.equals("||") ? decided : binary.right());
            body.value(
                    new Expr.If(binary.span(), binary.left(), then, operator.equals("||") ? binary.right() : decided),
                    BOOL);
            return BOOL;
        }
        Type left = body.value(binary.left(), null);
        Type right = body.value(binary.right(), null);
        if (ARITHMETIC.containsKey(operator)) {
            return arithmetic(operator, left, right, binary.span());
        }
        boolean equality = operator.equals("==") || operator.equals("!=");
        boolean alike =
                left.equals(right) && (left == STR || (equality && (left == BOOL || left instanceof Type.Enumeration)));
        if (!alike && mixed(left, right) == null) {
            mismatch(operator, left, right, binary.span());
        }
        body.out.compare(operator, binary.span());
        return BOOL;
    }

    /** Applies an operator to the two values on the stack. */
    Type arithmetic(String operator, Type left, Type right, SourceSpan span) {
        Type type = operator.equals("+") && left == STR && right == STR ? STR : mixed(left, right);
        if (type == null || (operator.equals("%") && (type == RAT || type == DECIMAL))) {
            return mismatch(operator, left, right, span);
        }
        body.out.emit(requireNonNull(ARITHMETIC.get(operator)), 0, -1, span);
        return type;
    }

    Type cast(Expr.Cast cast) {
        Type from = body.value(cast.value(), null);
        Type to = body.type(cast.type());
        boolean counted =
                to instanceof Type.Range && (from == BOOL || from instanceof Type.Enumeration || isNumber(from));
        if (counted || (from instanceof Type.Range && isNumber(to)) || (from == DECIMAL && to == RAT)) {
            body.out.emit(Op.CONVERT, 0, to, 0, cast.span());
        } else if (!from.equals(to) && from != NEVER && to != NEVER) {
            body.error(
                    cast.span(),
                    String.format(
                            "`%s` cannot be cast to `%s`. Work in one type throughout.", from.label(), to.label()));
        }
        return to;
    }

    /** The type in which two numbers are worked on together, or null if there is none. */
    private static @Nullable Type mixed(Type left, Type right) {
        if (left == NEVER || right == NEVER) {
            return NEVER;
        } else if (!isNumber(left) || !isNumber(right)) {
            return null;
        } else if (left instanceof Type.Range) {
            return right instanceof Type.Range ? Type.I64 : right;
        }
        return right instanceof Type.Range || left.equals(right) ? left : null;
    }

    private Type mismatch(String operator, Type left, Type right, SourceSpan span) {
        return body.error(
                span,
                String.format(
                        "`%s` does not work on the types `%s` and `%s`. Change an operand.",
                        operator, left.label(), right.label()));
    }
}
