package dev.kagari.core.replay;

import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Names steps in messages for a player. */
final class StepDescriptions {
    private static final int MAX_QUOTE = 60;
    private static final int MAX_OPTIONS = 5;

    static final String TRANSLATED =
            "The story's words have changed, as in a translation, so its steps were known by what they do and where they stand.";

    private StepDescriptions() {}

    static String quote(String text) {
        boolean fits = text.codePointCount(0, text.length()) <= MAX_QUOTE;
        return "“" + (fits ? text : text.substring(0, text.offsetByCodePoints(0, MAX_QUOTE)) + "…") + "”";
    }

    static String option(Input.Selection selection) {
        return quote(selection.text()) + (selection.stable() ? " (" + selection.id() + ")" : "");
    }

    static String expected(Stop stop, @Nullable Input input) {
        if (stop instanceof Stop.Menu menu) {
            return (menu.id() == null && menu.place().isEmpty() ? "the saved choice" : choice(menu.place(), menu.id()))
                    + (input instanceof Input.Selection selection ? " with the option " + option(selection) : "");
        }
        return stop instanceof Stop.Question question ? "the question " + question.id() : "the end of the story";
    }

    /** With the line before it, since two choices may offer the same. */
    static String found(Progress now) {
        List<String> lines = now.linesBefore(Segment.LEADS);
        return found(now.step()) + (lines.isEmpty() ? "" : ", soon after " + quote(lines.get(lines.size() - 1)));
    }

    static String found(Step step) {
        if (step instanceof Step.Choice choice) {
            return choice(choice.place(), choice.id())
                    + choice.options().stream()
                            .limit(MAX_OPTIONS)
                            .map(option -> quote(option.text()))
                            .collect(Collectors.joining(
                                    ", ", " that offers ", choice.options().size() > MAX_OPTIONS ? " and more" : ""));
        }
        return step instanceof Step.Question question ? "the question " + question.id() : "the end of the story";
    }

    static String step(Step step) {
        return step instanceof Step.Line line ? quote(line.text()) : found(step);
    }

    static String lineHasChanged(Step next) {
        return "The saved line has changed or is gone; the game goes on at " + step(next) + ".";
    }

    static String placeOf(Step step) {
        return step instanceof Step.Line line ? line.place() : step instanceof Step.Choice choice ? choice.place() : "";
    }

    static String passage(String place) {
        return place.isEmpty() ? "a passage at the top of the story" : "a passage in " + place;
    }

    static String choice(String place, @Nullable String id) {
        if (id != null) {
            return "the choice " + id;
        }
        return place.isEmpty() ? "the choice" : "the choice in " + place;
    }
}
