package dev.kagari.engines.script.run;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    // Threads may race to fill this in, and all get the same value.
    private @Nullable List<String> recipe;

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

    /** Its code and that of all it calls, as text that does not depend on the rest of the program. */
    List<String> recipe() {
        List<String> known = recipe;
        if (known == null) {
            var words = new ArrayList<String>();
            var reached = new ArrayList<>(List.of(this));
            for (int i = 0; i < reached.size(); i++) {
                words.add(reached.get(i).path);
                for (Instruction instruction : reached.get(i).code) {
                    words.add(instruction.op() + " " + instruction.n() + " " + instruction.operand());
                    if (instruction.operand() instanceof Routine callee && !reached.contains(callee)) {
                        reached.add(callee);
                    }
                }
            }
            known = List.copyOf(words);
            recipe = known;
        }
        return known;
    }

    @Override
    public String toString() {
        return path;
    }
}
