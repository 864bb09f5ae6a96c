package dev.kagari.api.story;

import dev.kagari.api.Option;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a run has stopped. A place names a part of the story, such as a scene or a function, and must not shift when lines are added. */
public sealed interface Step {
    /** A line, whose text is trimmed and not blank. */
    record Line(
            String place,
            @Nullable String speaker,
            String text,
            List<String> tags,
            @Nullable String voice,
            LineHints hints)
            implements Step {
        public Line(String place, @Nullable String speaker, String text) {
            this(place, speaker, text, List.of(), null, LineHints.NONE);
        }
    }

    /**
     * A menu of at least one option.
     *
     * @param id an ID that the author gave, unique in the story, or null if the language has none
     */
    record Choice(String place, @Nullable String id, List<Option> options, List<String> tags) implements Step {}

    /** A request for typed text, with an ID that the author gave. */
    record Question(String place, String id, String text) implements Step {}

    /** The end. */
    record End(List<String> tags) implements Step {}
}
