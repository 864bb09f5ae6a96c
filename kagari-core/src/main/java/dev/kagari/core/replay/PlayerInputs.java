package dev.kagari.core.replay;

import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Input;
import java.util.Locale;

/** A host's moves as inputs, each refused at a step that it does not suit. */
public final class PlayerInputs {
    private PlayerInputs() {}

    public static void requireLine(Step step) {
        require(step, Step.Line.class, "no line to leave");
    }

    public static Input selection(Step step, int option) {
        Step.Choice choice = require(step, Step.Choice.class, "nothing to choose");
        if (option < 0 || option >= choice.options().size()) {
            throw new IllegalArgumentException(String.format(
                    "There is no option %s. Choose from 0 to %s.",
                    option, choice.options().size() - 1));
        }
        return Input.Selection.of(choice, option);
    }

    public static Input answer(Step step, String text) {
        require(step, Step.Question.class, "nothing to answer");
        return new Input.Answer(text);
    }

    private static <S extends Step> S require(Step step, Class<S> kind, String otherwise) {
        if (!kind.isInstance(step)) {
            String where = step instanceof Step.End
                    ? "the end"
                    : "a " + step.getClass().getSimpleName().toLowerCase(Locale.ROOT);
            throw new IllegalStateException("The story is at " + where + ", so there is " + otherwise + ".");
        }
        return kind.cast(step);
    }
}
