package dev.kagari.api.story;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A step as it is written, whether or not any game comes to it. It is known by its index in {@link OutlinedStory#sites}.
 *
 * @param text with {@code …} for what is worked out in play; for a choice, its options
 * @param answers for a question, those that the story may treat specially
 * @param written the text for an author to read, with {@code {name}} for a variable. A load goes by {@code text} alone
 */
public record Site(
        Kind kind, String place, @Nullable String speaker, String text, List<String> answers, String written) {
    public Site(Kind kind, String place, @Nullable String speaker, String text, List<String> answers) {
        this(kind, place, speaker, text, answers, text);
    }

    /** The kind of step that it makes. */
    public enum Kind {
        LINE,
        CHOICE,
        QUESTION
    }

    public static Site line(String place, @Nullable String speaker, String text) {
        return new Site(Kind.LINE, place, speaker, text, List.of());
    }

    public static Site choice(String place, List<String> options) {
        return new Site(Kind.CHOICE, place, null, String.join(" / ", options), List.of());
    }

    public Site writtenAs(String other) {
        return new Site(kind, place, speaker, text, answers, other);
    }
}
