package dev.kagari.core.trace;

import dev.kagari.api.story.Step;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A step as a trace remembers it: enough to know it again in a patched story. */
public sealed interface Stop {
    /** Whether a step is this one, word for word. */
    boolean is(Step step);

    /**
     * A line.
     *
     * @param repeats how many lines before it on its route have the same text
     */
    record Line(String place, @Nullable String speaker, Print text, String twin, int repeats) implements Stop {
        @Override
        public boolean is(Step step) {
            return step instanceof Step.Line line && text.matches(line.text());
        }
    }

    /** A choice, with the options that it offered. */
    record Menu(String place, @Nullable String id, List<Print> options) implements Stop {
        @Override
        public boolean is(Step step) {
            if (!(step instanceof Step.Choice choice) || choice.options().size() != options.size()) {
                return false;
            }
            for (int i = 0; i < options.size(); i++) {
                if (!options.get(i).matches(choice.options().get(i).text())) {
                    return false;
                }
            }
            return Objects.equals(id, choice.id());
        }

        /** Whether the menu was no decision. Options with one text count as one. */
        public boolean isLone() {
            return options.stream().distinct().count() == 1;
        }
    }

    /** A question. */
    record Question(String id) implements Stop {
        @Override
        public boolean is(Step step) {
            return step instanceof Step.Question question && id.equals(question.id());
        }
    }

    /** The end. */
    record End() implements Stop {
        @Override
        public boolean is(Step step) {
            return step instanceof Step.End;
        }
    }
}
