package dev.kagari.engines.script.run;

import java.util.List;
import java.util.Map;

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
            hash = Streams.mix(hash + routine.path.hashCode() + routine.locals);
            for (Instruction instruction : routine.code) {
                hash = Streams.mix(hash + instruction.op().name().hashCode() * 31L + instruction.n());
            }
        }
        return hash;
    }
}
