package dev.kagari.engines.script.run;

import dev.kagari.engines.script.syntax.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operation with its operands, and where the script asks for it. */
public record Instruction(Op op, int n, Object operand, Span span) {
    /** The operand of {@link Op#CHOOSE}. */
    public record Menu(String id, List<Arm> arms) {}

    /** An arm's ID, which is stable if it names a variant, and its value and text if those are literals. */
    public record Arm(
            String id,
            boolean stable,
            @Nullable String value,
            @Nullable String text) {}

    /** The operand of {@link Op#SAY}: which of its function's lines with this text it is. */
    public record Twin(int number, List<Span> all) {
        String label() {
            return all.size() == 1 ? "" : number + "/" + all.size();
        }
    }

    /** The operand of {@link Op#DRAW}: the name of the stream, and the type drawn. */
    public record Draw(String stream, Type type) {}
}
