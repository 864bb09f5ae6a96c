package dev.kagari.api.story;

import dev.kagari.api.Option;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a run has stopped. A place names the function or knot, and must not shift when lines are added. */
public sealed interface Step {
    /**
     * A line, whose text is trimmed and not blank.
     *
     * @param twin where several lines of its place are written alike, which this is, as in {@code 2/3}; otherwise empty
     * @param ownLength how many of its first characters are written inside the option last taken, and not in what other
     *     options may lead to as well. After a patch, this tells a reworded option from another in its place
     */
    record Line(
            String place,
            @Nullable String speaker,
            String text,
            List<String> tags,
            @Nullable String voice,
            String twin,
            int ownLength)
            implements Step {}

    /**
     * A menu of at least one option.
     *
     * @param id an ID that the author gave, unique in the story, or null if the language has none
     */
    record Choice(String place, @Nullable String id, List<Option> options, List<String> tags) implements Step {}

    /** A request for typed text, with an ID that the author gave. */
    record Question(String id, String text) implements Step {}

    /** The end. */
    record End(List<String> tags) implements Step {}
}
