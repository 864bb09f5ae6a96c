package dev.kagari.core.replay;

import dev.kagari.api.Option;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Response;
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

    private static final double CLEARLY_BETTER = 0.15;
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

    /** Whether the lines just before the current step are word for word those before a recorded stop. */
    static boolean leadsAreSame(Route recorded, Progress now) {
        List<String> lines = now.linesBefore(Route.LEADS);
        boolean same = lines.size() == recorded.leads().size();
        for (int i = 0; same && i < lines.size(); i++) {
            same = recorded.leads().get(i).matches(lines.get(i));
        }
        return same;
    }

    /** Whether the line that led to a recorded stop is like one of the last lines before the current step. */
    static boolean leadFits(Route recorded, Progress now) {
        Print lead = recorded.lead();
        return lead != null && best(lead, recentLines(now)) >= ALIKE;
    }

    /** Whether each of the lines that led to a recorded stop is. */
    static boolean allLeadsFit(Route recorded, Progress now) {
        List<Print> lines = recentLines(now);
        return recorded.leads().stream().allMatch(lead -> best(lead, lines) >= ALIKE);
    }

    /**
     * Whether some steps ahead reach a recorded menu better than the current step does. A choice that a patch puts
     * before another may have its place, its prompt and even its options.
     */
    static boolean comesLater(Route recorded, Progress now, List<Step> ahead) {
        double here = likeness(recorded.stop(), now.step());
        double there = endLikeness(recorded.stop(), ahead);
        List<Print> linesHere = recentLines(now);
        List<Print> linesThere = Response.of(ahead, LINES_COMPARED).parts();
        double gain = recorded.leads().stream()
                .mapToDouble(lead -> best(lead, linesThere) - best(lead, linesHere))
                .sum();
        Print prompt = recorded.lead();
        // The lines before a prompt may stay behind when a choice is put in front of it.
        if (prompt != null && !linesThere.isEmpty() && prompt.equals(linesThere.get(linesThere.size() - 1))) {
            gain = Math.max(gain, best(prompt, linesHere) < ALIKE ? 1 : 0);
        }
        return there >= here
                && ((there > ALIKE && gain > CLEARLY_BETTER) || (there >= 1 - CLEARLY_BETTER && here < RELATED));
    }

    private static List<Print> recentLines(Progress now) {
        return now.linesBefore(LINES_COMPARED).stream().map(Print::of).toList();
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
