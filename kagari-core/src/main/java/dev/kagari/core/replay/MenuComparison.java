package dev.kagari.core.replay;

import dev.kagari.api.Option;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.TextFingerprint;
import java.util.List;

/** Compares the words of a recorded menu with those of a choice on offer. */
final class MenuComparison {
    /** The likeness from which two texts count as one reworded. */
    static final double ALIKE = 0.5;

    static final int LINES_COMPARED = 40;

    private MenuComparison() {}

    /** A menu that has something of the recorded one is not new to the player. */
    static boolean hasPartOf(Stop stop, Step step) {
        return stop instanceof Stop.Menu menu
                && step instanceof Step.Choice choice
                && (menu.id() != null ? menu.id().equals(choice.id()) : offered(menu, choice) > 0);
    }

    /** How many of a recorded menu's options a choice offers word for word. */
    static int offered(Stop.Menu menu, Step.Choice choice) {
        return (int) menu.options().stream()
                .filter(option -> choice.options().stream().anyMatch(now -> option.matches(now.text())))
                .count();
    }

    /** Whether a line that led to a recorded stop is like one of the last before the current step, or neither has any. */
    static boolean leadFits(Segment recorded, Progress now) {
        List<String> lines = now.linesBefore(LINES_COMPARED);
        return recorded.leads().isEmpty()
                ? lines.isEmpty()
                : recorded.leads().stream()
                        .anyMatch(lead -> lines.stream()
                                .anyMatch(line ->
                                        lead.matches(line) || lead.likeness(TextFingerprint.of(line)) >= ALIKE));
    }

    /** Whether a step is a menu that is no decision. Options with one text count as one. */
    static boolean hasOneOption(Step step) {
        if (!(step instanceof Step.Choice choice)) {
            return false;
        }
        // A loop, since a replay asks at every selection.
        for (Option option : choice.options()) {
            if (!option.text().equals(choice.options().get(0).text())) {
                return false;
            }
        }
        return true;
    }
}
