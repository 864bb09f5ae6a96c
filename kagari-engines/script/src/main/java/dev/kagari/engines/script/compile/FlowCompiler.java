package dev.kagari.engines.script.compile;

import static dev.kagari.engines.script.run.Type.Basic.BOOL;
import static dev.kagari.engines.script.run.Type.Basic.NEVER;
import static dev.kagari.engines.script.run.Type.Basic.UNIT;

import dev.kagari.engines.script.compile.Emitter.Label;
import dev.kagari.engines.script.run.Op;
import dev.kagari.engines.script.run.Type;
import dev.kagari.engines.script.syntax.Expr;
import dev.kagari.engines.script.syntax.Name;
import dev.kagari.engines.script.syntax.SourceSpan;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Checks and compiles blocks, conditions, loops and the jumps out of them. */
final class FlowCompiler {
    /** A loop being compiled. Jumps arrive at either label with one value above the loop's depth. */
    private static final class Loop {
        final @Nullable Name label;
        final int depth;
        final @Nullable Type wanted;
        final Label again = new Label();
        final Label end = new Label();
        Type type = NEVER;

        Loop(@Nullable Name label, int depth, @Nullable Type wanted) {
            this.label = label;
            this.depth = depth;
            this.wanted = wanted;
        }
    }

    private final BodyCompiler body;
    private final Deque<Loop> loops = new ArrayDeque<>();

    FlowCompiler(BodyCompiler body) {
        this.body = body;
    }

    Type compile(Expr expr, @Nullable Type wanted) {
        if (expr instanceof Expr.Block block) {
            return block(block, wanted);
        } else if (expr instanceof Expr.If conditional) {
            return conditional(conditional, wanted);
        } else if (expr instanceof Expr.Loop loop) {
            return loop(loop, wanted);
        } else if (expr instanceof Expr.For counted) {
            return counted(counted);
        } else if (expr instanceof Expr.Break exit) {
            leave(exit.label(), exit.value(), true, exit.span());
        } else if (expr instanceof Expr.Continue again) {
            leave(again.label(), null, false, again.span());
        } else if (expr instanceof Expr.Return exit) {
            body.valueOrUnit(exit.value(), body.result, exit.span());
            body.out.emit(Op.RETURN, 0, -1, exit.span());
        }
        return NEVER;
    }

    private Type block(Expr.Block block, @Nullable Type wanted) {
        boolean diverges = false;
        for (Expr statement : block.statements()) {
            diverges |= body.value(statement, null) == NEVER;
            body.out.pop(statement.span());
        }
        if (block.tail() != null) {
            return body.value(block.tail(), wanted);
        }
        body.unit(block.span());
        return diverges ? NEVER : UNIT;
    }

    private Type conditional(Expr.If conditional, @Nullable Type wanted) {
        SourceSpan span = conditional.span();
        var otherwise = new Label();
        var end = new Label();
        body.value(conditional.condition(), BOOL);
        body.out.jumpIfFalse(otherwise, span);
        boolean lacksElse = conditional.otherwise() == null;
        boolean needsElse = lacksElse && wanted != null && wanted != UNIT && wanted != NEVER;
        Type then = body.value(conditional.then(), lacksElse && !needsElse ? UNIT : wanted);
        body.out.jump(end, span);
        body.out.setDepth(body.out.depth() - 1);
        body.out.place(otherwise);
        Type other = body.valueOrUnit(conditional.otherwise(), lacksElse ? UNIT : wanted, span);
        body.out.place(end);
        return needsElse
                ? body.error(span, "This `if` must give a value either way. Add an `else`.")
                : body.join(
                        then,
                        other,
                        conditional.otherwise() == null
                                ? span
                                : conditional.otherwise().span());
    }

    private Type loop(Expr.Loop expr, @Nullable Type wanted) {
        Expr condition = expr.condition();
        var loop = new Loop(expr.label(), body.out.depth(), condition == null ? wanted : UNIT);
        var start = new Label();
        var done = new Label();
        body.out.place(start);
        if (condition != null) {
            body.value(condition, BOOL);
            body.out.jumpIfFalse(done, expr.span());
        }
        loopBody(loop, expr.body());
        repeat(loop, start, done, expr.span());
        return condition == null ? loop.type : UNIT;
    }

    private Type counted(Expr.For expr) {
        SourceSpan span = expr.span();
        Emitter out = body.out;
        body.value(expr.from(), Type.I64);
        body.value(expr.to(), Type.I64);
        int limit = body.locals.declare("_", Type.I64, false);
        int counter = body.locals.declare(expr.variable().text(), Type.I64, false);
        out.store(limit, span);
        out.store(counter, span);
        var loop = new Loop(expr.label(), out.depth(), UNIT);
        var start = new Label();
        var done = new Label();
        out.place(start);
        unless(counter, expr.inclusive() ? "<=" : "<", limit, done, span);
        loopBody(loop, expr.body());
        // Before the step, which past the largest integer would overflow.
        unless(counter, "<", limit, done, span);
        out.load(counter, span);
        out.push(1L, span);
        out.emit(Op.ADD, 0, -1, span);
        out.store(counter, span);
        repeat(loop, start, done, span);
        return UNIT;
    }

    private void unless(int left, String operator, int right, Label target, SourceSpan span) {
        body.out.load(left, span);
        body.out.load(right, span);
        body.out.compare(operator, span);
        body.out.jumpIfFalse(target, span);
    }

    private void loopBody(Loop loop, Expr.Block block) {
        loops.push(loop);
        body.value(block, UNIT);
        loops.pop();
        body.out.place(loop.again);
        body.out.pop(block.span());
    }

    private void repeat(Loop loop, Label start, Label done, SourceSpan span) {
        body.out.jump(start, span);
        body.out.place(done);
        body.unit(span);
        body.out.place(loop.end);
    }

    private void leave(@Nullable Name label, @Nullable Expr value, boolean forGood, SourceSpan span) {
        Loop loop = loops.stream()
                .filter(one ->
                        label == null || (one.label != null && one.label.text().equals(label.text())))
                .findFirst()
                .orElse(null);
        if (loop == null) {
            body.error(
                    span,
                    label == null
                            ? "This stands outside any loop. Use `return` to leave a function."
                            : "No loop around this has the label `" + label.text() + "`. Check it.");
            return;
        }
        Type type = body.valueOrUnit(value, forGood ? loop.wanted : null, span);
        if (forGood) {
            loop.type = body.join(loop.type, type, span);
        }
        body.out.emit(Op.UNWIND, loop.depth, 0, span);
        body.out.jump(forGood ? loop.end : loop.again, span);
    }
}
