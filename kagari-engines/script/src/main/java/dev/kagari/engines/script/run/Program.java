package dev.kagari.engines.script.run;

import dev.kagari.api.story.Outline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A compiled script. Immutable. */
public record Program(
        List<Routine> routines,
        Map<String, Routine> functions,
        Map<String, Routine> entries,
        List<Static> statics,
        Map<String, Type.Variant> variants) {
    /** A {@code static mut}. */
    public record Static(String path, Type type, Object initial) {}

    /** Differs between two compilations whose snapshots do not fit each other, as after an upgrade of the compiler. */
    long fingerprint() {
        long hash = statics.size();
        for (Routine routine : routines) {
            hash = RandomStreams.mix(hash + routine.path.hashCode() + routine.locals);
            for (Instruction instruction : routine.code) {
                hash = RandomStreams.mix(hash + instruction.op().name().hashCode() * 31L + instruction.n());
            }
        }
        return hash;
    }

    /** The functions that more than one call leads to, directly or through others, not counting their own calls. */
    Set<String> calledFromSeveralPlaces() {
        var called = new HashSet<String>();
        var waiting = new ArrayDeque<Routine>();
        for (Routine routine : routines) {
            callees(routine).filter(callee -> !called.add(callee.path)).forEach(waiting::add);
        }
        var shared = new HashSet<String>();
        while (!waiting.isEmpty()) {
            Routine routine = waiting.remove();
            if (shared.add(routine.path)) {
                callees(routine).forEach(waiting::add);
            }
        }
        return shared;
    }

    private static Stream<Routine> callees(Routine caller) {
        return Stream.of(caller.code)
                // A scene that only leads on to another hands it nothing to ask, and gets no answer back.
                .filter(instruction -> instruction.op() == Op.CALL
                        || (instruction.op() == Op.TAIL_CALL
                                && !((Routine) instruction.operand()).parameters.isEmpty()))
                .map(instruction -> (Routine) instruction.operand())
                .filter(callee -> !callee.path.equals(caller.path));
    }

    Outline outline() {
        var names = new HashSet<String>();
        Stream.of(
                        functions.keySet().stream(),
                        variants.keySet().stream(),
                        statics.stream().map(Static::path))
                .flatMap(paths -> paths)
                .forEach(path -> {
                    // With the enum and the modules that it is in.
                    for (int end = path.length(); end > 0; end = path.lastIndexOf("::", end - 1)) {
                        names.add(path.substring(0, end));
                    }
                });
        var options = new ArrayList<Outline.Arm>();
        for (Routine routine : routines) {
            for (Instruction instruction : routine.code) {
                if (instruction.operand() instanceof Instruction.Menu menu) {
                    names.add(menu.id());
                    menu.arms()
                            .forEach(
                                    arm -> options.add(new Outline.Arm(routine.path, menu.id(), arm.id(), arm.text())));
                } else if (instruction.operand() instanceof Instruction.Ask ask) {
                    names.add(ask.id());
                }
            }
        }
        var parameters = new TreeMap<String, List<String>>();
        entries.forEach((path, entry) -> parameters.put(path, entry.parameterNames));
        return new Outline(names, options, parameters);
    }
}
