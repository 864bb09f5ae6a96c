package dev.kagari.engines.script.compile;

import dev.kagari.engines.script.run.Instruction;
import dev.kagari.engines.script.run.Op;
import dev.kagari.engines.script.run.Routine;
import dev.kagari.engines.script.run.Type;
import dev.kagari.engines.script.syntax.SourceSpan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Collects a routine's instructions, and keeps count of how many values are on its stack. */
final class Emitter {
    /** A place in the code, which jumps may name before it is known. */
    static final class Label {
        private int position = -1;
    }

    private final List<Instruction> code = new ArrayList<>();
    private final Set<Integer> unitCalls = new HashSet<>();
    private int depth;
    private int deepest;

    int depth() {
        return depth;
    }

    /** Where paths meet, or after one that never comes back, the count is told rather than summed. */
    void setDepth(int values) {
        depth = values;
        deepest = Math.max(deepest, depth);
    }

    /** Adds an instruction that changes the number of values on the stack by {@code change}. */
    void emit(Op op, int n, Object operand, int change, SourceSpan span) {
        code.add(new Instruction(op, n, operand, span));
        setDepth(depth + change);
    }

    void emit(Op op, int n, int change, SourceSpan span) {
        emit(op, n, Type.NOTHING, change, span);
    }

    void push(Object value, SourceSpan span) {
        emit(Op.PUSH, 0, value, 1, span);
    }

    void pop(SourceSpan span) {
        emit(Op.POP, 0, -1, span);
    }

    void load(int local, SourceSpan span) {
        emit(Op.LOAD_LOCAL, local, 1, span);
    }

    void store(int local, SourceSpan span) {
        emit(Op.STORE_LOCAL, local, -1, span);
    }

    void compare(String operator, SourceSpan span) {
        int outcomes =
                (operator.contains("<") ? 1 : 0) | (operator.contains("=") ? 2 : 0) | (operator.contains(">") ? 4 : 0);
        emit(Op.COMPARE, operator.equals("!=") ? 1 | 4 : outcomes, -1, span);
    }

    void call(Symbol.Signature callee, SourceSpan span) {
        if (callee.result() == Type.Basic.UNIT) {
            unitCalls.add(code.size());
        }
        emit(Op.CALL, 0, callee.routine(), 1 - callee.routine().parameters().size(), span);
    }

    void jump(Label to, SourceSpan span) {
        emit(Op.JUMP, 0, to, 0, span);
    }

    void jumpIfFalse(Label to, SourceSpan span) {
        emit(Op.JUMP_IF_FALSE, 0, to, -1, span);
    }

    void place(Label label) {
        label.position = code.size();
    }

    void finish(Routine routine, int locals) {
        code.replaceAll(one -> one.operand() instanceof Label label
                ? new Instruction(one.op(), label.position, Type.NOTHING, one.span())
                : one);
        for (int i = 0; i < code.size(); i++) {
            Instruction one = code.get(i);
            if (one.op() == Op.CALL && onlyReturns(i + 1, unitCalls.contains(i))) {
                code.set(i, new Instruction(Op.TAIL_CALL, 0, one.operand(), one.span()));
            }
        }
        routine.define(code, locals, deepest);
    }

    /** Whether the code from here on does nothing but return the value on top, or a unit in place of a unit. */
    private boolean onlyReturns(int from, boolean unit) {
        int at = from;
        boolean dropped = false;
        while (true) {
            Instruction one = code.get(at++);
            if (one.op() == Op.JUMP && one.n() >= at) {
                at = one.n();
            } else if (unit
                    && (dropped ? one.op() == Op.PUSH && one.operand().equals(Type.NOTHING) : one.op() == Op.POP)) {
                dropped = !dropped;
            } else {
                return one.op() == Op.RETURN && !dropped;
            }
        }
    }
}
