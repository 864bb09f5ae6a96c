package dev.kagari.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the player sees at one step of a story. */
public sealed interface Position {
    /**
     * A line of text.
     *
     * @param voice the sound to play on entering the line
     * @param read whether the player had seen the line before this visit; in a backlog, whether it has been seen
     */
    record Line(
            @Nullable String speaker,
            String text,
            List<String> tags,
            @Nullable String voice,
            boolean read) implements Position {}

    /** A menu, with the tags that stand between it and the line before. */
    record Choice(List<Option> options, List<String> tags) implements Position {}

    /** A request for typed text. */
    record Question(String text) implements Position {}

    /** The end of the story, or of the current flow, with the tags that follow the last line. */
    record End(List<String> tags) implements Position {}
}
