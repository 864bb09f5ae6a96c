package dev.kagari.engines.script.compile;

import static dev.kagari.engines.script.run.Type.Basic.BOOL;
import static dev.kagari.engines.script.run.Type.Basic.NEVER;
import static java.util.Objects.requireNonNull;

import dev.kagari.engines.script.compile.Emitter.Label;
import dev.kagari.engines.script.run.Arithmetic;
import dev.kagari.engines.script.run.Type;
import dev.kagari.engines.script.syntax.Expr;
import dev.kagari.engines.script.syntax.SourceSpan;
import org.jspecify.annotations.Nullable;

/** Checks and compiles {@code match}. */
final class MatchCompiler {
    private final BodyCompiler body;

    MatchCompiler(BodyCompiler body) {
        this.body = body;
    }

    Type match(Expr.Match match, @Nullable Type wanted) {
        Type subject = body.value(match.subject(), null);
        int slot = body.locals.declare("_", subject, false);
        body.out.store(slot, match.span());
        var coverage = new MatchCoverage(subject);
        var end = new Label();
        int depth = body.out.depth();
        Type type = NEVER;
        for (Expr.MatchArm arm : match.arms()) {
            body.out.setDepth(depth);
            MatchCoverage counted = arm.guard() == null ? coverage : new MatchCoverage(subject);
            type = body.join(
                    type,
                    body.locals.scoped(() -> arm(arm, subject, slot, counted, wanted, end)),
                    arm.value().span());
        }
        body.out.place(end);
        coverage.missing()
                .ifPresent(value -> body.error(
                        match.span(),
                        "This `match` does not cover `" + value + "`. Add an arm for it, or one for `_`."));
        return type;
    }

    private Type arm(
            Expr.MatchArm arm, Type subject, int slot, MatchCoverage coverage, @Nullable Type wanted, Label end) {
        var matched = new Label();
        var nextArm = new Label();
        SourceSpan span = arm.value().span();
        for (Expr.Case pattern : arm.cases()) {
            var nextCase = new Label();
            if (binds(pattern)) {
                bind(pattern, arm, subject, slot);
                coverage.addAll();
            } else {
                test(pattern, subject, slot, coverage, nextCase);
            }
            body.out.jump(matched, span);
            body.out.place(nextCase);
        }
        body.out.jump(nextArm, span);
        body.out.place(matched);
        if (arm.guard() != null) {
            body.value(arm.guard(), BOOL);
            body.out.jumpIfFalse(nextArm, span);
        }
        Type type = body.value(arm.value(), wanted);
        body.out.jump(end, span);
        body.out.place(nextArm);
        return type;
    }

    private boolean binds(Expr.Case pattern) {
        return !pattern.range()
                && pattern.from() instanceof Expr.Reference reference
                && reference.path().names().size() == 1
                && !isValue(body.compiler.names.find(body.module, reference.path(), false));
    }

    private static boolean isValue(@Nullable Symbol symbol) {
        return symbol instanceof Symbol.Variant || symbol instanceof Symbol.Global;
    }

    private void bind(Expr.Case pattern, Expr.MatchArm arm, Type subject, int slot) {
        String name = ((Expr.Reference) requireNonNull(pattern.from())).path().text();
        // Rust would take a mistyped variant for a new variable, which matches everything.
        if (Character.isUpperCase(name.codePointAt(0))) {
            body.error(
                    pattern.span(),
                    String.format(
                            "No variant or constant `%s` is known here. Write its path, or name a new variable in lower case.",
                            name));
        } else if (arm.cases().size() > 1) {
            body.error(
                    pattern.span(),
                    "A name matches every value, so it cannot be one of several patterns. Give it an arm of its own.");
        }
        body.out.load(slot, pattern.span());
        body.out.store(body.locals.declare(name, subject, false), pattern.span());
    }

    private void test(Expr.Case pattern, Type subject, int slot, MatchCoverage coverage, Label otherwise) {
        SourceSpan span = pattern.span();
        boolean comparable = pattern.range()
                ? OperatorCompiler.isNumber(subject)
                : subject != Type.Basic.SCREEN && subject != Type.Basic.UNIT;
        if (pattern.from() == null && pattern.to() == null) {
            coverage.addAll();
            return;
        } else if (!comparable && subject != NEVER) {
            body.error(span, "This pattern cannot match a `" + subject.label() + "`. Use another.");
            coverage.addAll();
            return;
        }
        Object from = bound(pattern.from(), pattern.range() ? ">=" : "==", subject, slot, otherwise, coverage);
        Object to = bound(pattern.to(), pattern.inclusive() ? "<=" : "<", subject, slot, otherwise, coverage);
        if (from != null && to != null && Arithmetic.compare(from, to) >= (pattern.inclusive() ? 1 : 0)) {
            body.error(span, "This range is empty. Put the smaller bound first.");
        }
        coverage.add(from, pattern.range() ? to : from, !pattern.range() || pattern.inclusive());
    }

    /** Compiles a comparison with one end of a pattern, and returns that end, if there is one. */
    private @Nullable Object bound(
            @Nullable Expr expr, String operator, Type subject, int slot, Label otherwise, MatchCoverage coverage) {
        if (expr == null) {
            return null;
        }
        // As an i64, so that a pattern outside an Int's range is not moved into it.
        Object value = body.compiler
                .evaluate(body.module, expr, subject instanceof Type.Range ? Type.I64 : subject)
                .orElse(null);
        if (value == null) {
            body.noted(NEVER);
            coverage.addAll();
            return null;
        }
        body.out.load(slot, expr.span());
        body.out.push(value, expr.span());
        body.out.compare(operator, expr.span());
        body.out.jumpIfFalse(otherwise, expr.span());
        return value;
    }
}
