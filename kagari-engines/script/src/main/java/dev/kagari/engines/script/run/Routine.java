package dev.kagari.engines.script.run;

import java.util.List;

/** A function, or the initial value of a global. Its code is filled in once, after calls to it have been compiled. */
public final class Routine {
    final int index;
    final String path;
    final List<Type> parameters;
    final List<String> parameterNames;
    Instruction[] code = {};
    int locals;
    int size;
    boolean keyframe;

    public Routine(int index, String path, List<Type> parameters, List<String> parameterNames) {
        this.parameterNames = parameterNames;
        this.index = index;
        this.path = path;
        this.parameters = parameters;
    }

    public void define(List<Instruction> instructions, int localCount, int stackSize) {
        code = instructions.toArray(new Instruction[0]);
        locals = localCount;
        size = localCount + stackSize;
        keyframe = instructions.stream().noneMatch(one -> one.op() == Op.LOAD_LOCAL && one.n() == 0);
    }

    public String path() {
        return path;
    }

    public List<Type> parameters() {
        return parameters;
    }

    @Override
    public String toString() {
        return path;
    }
}
