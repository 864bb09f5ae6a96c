package dev.kagari.core.trace;

import dev.kagari.api.story.LineHints;
import dev.kagari.api.story.Step;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A step as a trace remembers it: enough to know it again in a patched story. */
public sealed interface Stop {
    /** Whether a step is this one, word for word. */
    boolean is(Step step);

    /** The function or knot, or the empty text. */
    default String place() {
        return "";
    }

    /** The ID of the landmark of this line, or of the one before this end; or the empty text. */
    default String landmark() {
        return "";
    }

    /**
     * A line.
     *
     * @param repeats how many lines before it on its segment have the same text
     * @param landmark its ID, or the empty text
     */
    record Line(
            String place,
            @Nullable String speaker,
            TextFingerprint text,
            LineHints.Occurrence occurrence,
            int repeats,
            String landmark)
            implements Stop {
        @Override
        public boolean is(Step step) {
            return step instanceof Step.Line line && text.matches(line.text());
        }
    }

    /**
     * A choice, with the options that it offered.
     *
     * @param landmarks the ID of each option's; empty where the ID of the option taken says enough
     */
    record Menu(String place, @Nullable String id, List<TextFingerprint> options, List<String> landmarks)
            implements Stop {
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
        public boolean hasOneOption() {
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

    /**
     * The end.
     *
     * @param lastPlace that of the last line before it, if there was one since the last input and the save says
     * @param landmark the ID of that line's, or the empty text
     */
    record End(@Nullable String lastPlace, String landmark) implements Stop {
        @Override
        public String place() {
            return lastPlace == null ? "" : lastPlace;
        }

        @Override
        public boolean is(Step step) {
            return step instanceof Step.End;
        }
    }
}
