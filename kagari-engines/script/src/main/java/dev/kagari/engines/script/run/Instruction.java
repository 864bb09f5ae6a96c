package dev.kagari.engines.script.run;

import dev.kagari.api.story.LineHints;
import dev.kagari.engines.script.syntax.SourceSpan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operation with its operands, and where the script asks for it. */
public record Instruction(Op op, int n, Object operand, SourceSpan span) {
    /** The operand of {@link Op#CHOOSE}. */
    public record Menu(String id, List<Arm> arms) {}

    /** An arm's ID, which is stable if it names a variant, and its value and text if those are literals. */
    public record Arm(
            String id,
            boolean stable,
            @Nullable String value,
            @Nullable String text) {}

    /**
     * The operand of {@link Op#SAY}.
     *
     * @param speaker null unless it is a literal
     * @param wording the text, with {@code {}} for what is worked out in play
     * @param written the same with the names of its variables
     * @param number which of its function's lines with this wording it is
     */
    public record Say(@Nullable String speaker, String wording, String written, int number, List<SourceSpan> alike) {
        LineHints hints() {
            return alike.size() == 1
                    ? LineHints.NONE
                    : new LineHints(new LineHints.Occurrence(number, alike.size()), 0);
        }
    }

    /** The operand of {@link Op#ASK}, with its text as {@link Say#written} has it. */
    public record Ask(String id, String written) {}

    /** The operand of {@link Op#DRAW}: the name of the stream, and the type drawn. */
    public record Draw(String stream, Type type) {}
}
