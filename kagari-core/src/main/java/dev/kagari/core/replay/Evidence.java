package dev.kagari.core.replay;

import dev.kagari.api.Option;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.List;
import java.util.stream.DoubleStream;

/** Compares what a trace remembers with what a patched story shows. */
final class Evidence {
    /** The likeness from which two texts count as one reworded. */
    static final double ALIKE = 0.5;

    /** A likeness that is more than chance, and that counts where other evidence points the same way. */
    static final double RELATED = 0.3;

    private static final int LINES_COMPARED = 40;

    private Evidence() {}

    /** The likeness of the most alike of some texts. */
    static double best(Print wanted, List<Print> among) {
        double best = 0;
        for (Print print : among) {
            best = Math.max(best, wanted.likeness(print));
        }
        return best;
    }

    /** Whether the line that led to a recorded stop is among the last lines before the current step. */
    static boolean leadFits(Route recorded, Progress now) {
        Print lead = recorded.lead();
        Step.Line last = now.lead();
        if (lead == null || last == null) {
            return false;
        }
        if (lead.matches(last.text())) {
            return true;
        }
        List<Step> recent = now.backlog().from(Math.max(0, now.backlog().size() - LINES_COMPARED));
        for (int i = recent.size() - 2; i >= 0 && recent.get(i) instanceof Step.Line line; i--) {
            if (lead.likeness(Print.of(line.text())) >= ALIKE) {
                return true;
            }
        }
        return false;
    }

    /** How many of a recorded menu's options a choice offers word for word. */
    static int offered(Stop.Menu menu, Step.Choice choice) {
        return (int) menu.options().stream()
                .filter(option -> choice.options().stream().anyMatch(now -> option.matches(now.text())))
                .count();
    }

    /** From 0 to 1: how much a step is like a recorded stop that is not a line. */
    static double likeness(Stop stop, Step step) {
        if (stop instanceof Stop.Menu menu && step instanceof Step.Choice choice) {
            if (menu.id() != null) {
                return menu.id().equals(choice.id()) ? 1 : 0;
            }
            List<Print> options = options(choice);
            return DoubleStream.concat(
                            menu.options().stream().mapToDouble(option -> best(option, options)),
                            options.stream().mapToDouble(option -> best(option, menu.options())))
                    .average()
                    .orElse(0);
        }
        return stop.is(step) ? 1 : 0;
    }

    /** From 0 to 1: how much some steps end as a recorded route did. */
    static double endLikeness(Stop stop, List<Step> steps) {
        return steps.isEmpty() ? 0 : likeness(stop, steps.get(steps.size() - 1));
    }

    private static List<Print> options(Step.Choice choice) {
        return choice.options().stream().map(option -> Print.of(option.text())).toList();
    }

    /** Whether a step is a menu that is no decision. Options with one text count as one. */
    static boolean isLone(Step step) {
        return step instanceof Step.Choice choice
                && choice.options().stream().map(Option::text).distinct().count() == 1;
    }
}
