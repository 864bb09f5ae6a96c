package dev.kagari.core.replay;

import com.google.common.primitives.Ints;
import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a replay to a recorded line, however many lines a patch has added, removed or reworded before it. */
final class LineFinder {
    // How far past its recorded position a line is looked for.
    private static final int SEARCH_STEPS = 10_000;
    private static final int SEARCH_LONE_OPTIONS = 8;

    private static final int SEARCH_DEFAULTS = 100;

    /** A line that the search passed, after so many lone options and declared defaults. */
    private record Seen(int index, Step.Line line, Step.@Nullable Line lead, int loneOptions, int defaults) {}

    private final Walker walker;
    private final Route route;
    private final Stop.Line wanted;
    private final int first;
    private final Declared declared;
    private final List<Seen> seen = new ArrayList<>();
    private @Nullable StoryException error;

    /** Of the lines before the saved one, the nearest that is still there. */
    private @Nullable Print nearestLead;

    /** Prepares to search from the step with the index {@code first}, which the walker may have passed already. */
    LineFinder(Walker walker, Route route, Stop.Line wanted, int first, Declared declared) {
        this.declared = declared;
        this.walker = walker;
        this.route = route;
        this.wanted = wanted;
        this.first = first;
    }

    void go() throws Stopped {
        if (search()) {
            checkPlace((Step.Line) walker.step());
            return;
        }
        List<Print> lines =
                seen.stream().map(line -> Print.of(line.line().text())).toList();
        nearestLead = route.leads().stream()
                .limit(route.steps() - 1L)
                .filter(lead -> Evidence.best(lead, lines) >= Evidence.ALIKE)
                .findFirst()
                .orElse(null);
        List<Seen> same = seen.stream().filter(line -> wanted.is(line.line())).toList();
        if (same.size() > wanted.repeats()
                && same.get(wanted.repeats()).line().twin().equals(wanted.twin())) {
            checkPlace(landOn(same.get(wanted.repeats())));
        } else if (same.isEmpty() || areOnlyItsTwins(same)) {
            seen.removeAll(same);
            walker.infer("The saved line has changed or is gone; the nearest is "
                    + Wording.quote(landOn(nearestEvidence()).text()) + ".");
        } else {
            Seen likeliest = best(
                    same,
                    line -> (followsLead(line) ? 1 : 0)
                            + (Objects.equals(line.line().speaker(), wanted.speaker()) ? 2 : 0));
            walker.infer("The saved line, " + Wording.quote(landOn(likeliest).text())
                    + ", occurs more than once; the likeliest was taken.");
        }
    }

    private Step.Line landOn(Seen line) {
        walker.returnTo(line.index());
        if (line.loneOptions() > 0) {
            walker.infer("A new pause with a single option was passed before the saved line.");
        }
        return line.line();
    }

    /** The line was one of several alike, of which there are now fewer, and none is left where it stood. */
    private boolean areOnlyItsTwins(List<Seen> same) {
        return twinsOf(same.get(0).line().twin()) < twinsOf(wanted.twin())
                && same.stream().noneMatch(this::followsLead)
                && seen.stream().anyMatch(this::followsLead);
    }

    private static int twinsOf(String twin) {
        return Objects.requireNonNullElse(Ints.tryParse(twin.substring(twin.indexOf('/') + 1)), 1);
    }

    /** Notes each line up to the next real decision, unless the line turns up just as recorded. */
    private boolean search() throws Stopped {
        notePassed();
        int repeats = (int) seen.stream().filter(line -> wanted.is(line.line())).count();
        int loneOptions = 0;
        int defaults = 0;
        try {
            while (walker.progress().index() - first < route.steps() + (long) SEARCH_STEPS) {
                if (!walker.canAdvance()) {
                    OptionalInt byDefault = declared.defaultAt(walker.step());
                    boolean passable = byDefault.isPresent()
                            ? defaults++ < SEARCH_DEFAULTS
                            : loneOptions++ < SEARCH_LONE_OPTIONS && Evidence.isLone(walker.step());
                    if (repeats > 0 || !passable) {
                        break;
                    }
                    walker.give(Input.Selection.of((Step.Choice) walker.step(), byDefault.orElse(0)));
                }
                walker.advance();
                if (walker.step() instanceof Step.Line line) {
                    var here = new Seen(
                            walker.progress().index(), line, walker.progress().lead(), loneOptions, defaults);
                    seen.add(here);
                    if (wanted.is(line) && repeats++ == wanted.repeats() && loneOptions == 0 && isAsRecorded(here)) {
                        return true;
                    }
                }
            }
        } catch (StoryException e) {
            // An error past the saved line is not this load's.
            error = e;
        }
        return false;
    }

    private void notePassed() {
        Progress now = walker.progress();
        List<Step> passed = now.backlog().from(Math.min(first, now.backlog().size()));
        for (int i = 0; i < passed.size(); i++) {
            if (passed.get(i) instanceof Step.Line line) {
                Step.Line lead = i > 0 && passed.get(i - 1) instanceof Step.Line before ? before : null;
                seen.add(new Seen(first + i, line, lead, 0, 0));
            }
        }
    }

    private boolean isAsRecorded(Seen line) {
        boolean sameLeads = Evidence.leadsAreSame(route, walker.progress());
        return sameLeads
                && (line.line().twin().equals(wanted.twin()) || route.leads().size() == Route.LEADS);
    }

    private Seen nearestEvidence() throws Stopped {
        List<Seen> near = seen.stream()
                .filter(line -> line.loneOptions() + line.defaults() == 0 || likeness(line) >= Evidence.ALIKE)
                .toList();
        if (!near.isEmpty()) {
            requireSamePassage(near);
            Seen best = best(near, this::evidence);
            // An error may have cut the search short of the line, so being in the right spot is not enough.
            if (evidence(best) >= Evidence.RELATED && (error == null || likeness(best) >= Evidence.ALIKE)) {
                requireNoNewChoice();
                return best;
            }
        }
        if (near.size() >= route.steps()) {
            requireNoNewChoice();
            return near.get(route.steps() - 1);
        }
        if (error != null) {
            throw error;
        }
        requireNoNewChoice();
        throw new Stopped(new Divergence.TooFewSteps(route.steps(), near.size()));
    }

    /** The line is not gone if it only lies past a choice that the player has not made. */
    private void requireNoNewChoice() throws Stopped {
        if (error != null
                || !wanted.twin().isEmpty()
                || walker.canAdvance()
                || !(walker.step() instanceof Step.Choice choice)) {
            return;
        }
        for (int option = 0; option < choice.options().size(); option++) {
            if (walker.probe(option).stream()
                    .anyMatch(step ->
                            wanted.is(step) && ((Step.Line) step).place().equals(wanted.place()))) {
                throw new Stopped(new Divergence.DifferentChoice(
                        walker.progress().decisions() + 1, "the saved line", Wording.found(walker.progress())));
            }
        }
    }

    /** A count of steps means nothing in a part of the story that the player never reached. */
    private void requireSamePassage(List<Seen> lines) throws Stopped {
        Chain<Step> before = walker.progress().backlog().first(first);
        String from = before.isEmpty() ? "" : placeOf(before.last());
        boolean elsewhere = !walker.mayBeSamePlace(wanted.place(), from)
                && lines.stream()
                        .noneMatch(
                                line -> line.line().place().equals(wanted.place()) || likeness(line) >= Evidence.ALIKE);
        if (elsewhere && error == null && lines.size() >= route.steps()) {
            requireNoNewChoice();
            String found = lines.get(route.steps() - 1).line().place();
            throw new Stopped(new Divergence.DifferentChoice(
                    Math.max(1, walker.progress().decisions()),
                    Wording.passage(wanted.place()),
                    Wording.passage(found)));
        }
    }

    private static String placeOf(Step step) {
        return step instanceof Step.Line line ? line.place() : step instanceof Step.Choice choice ? choice.place() : "";
    }

    private double evidence(Seen line) {
        String text = line.line().text();
        boolean knownAsAnother = Stream.concat(route.leads().stream(), route.response().parts().stream())
                .anyMatch(earlier -> earlier.matches(text));
        return knownAsAnother ? 0 : likeness(line) + (followsLead(line) ? Evidence.RELATED : 0);
    }

    private double likeness(Seen line) {
        return wanted.text().likeness(Print.of(line.line().text()));
    }

    private boolean followsLead(Seen line) {
        Step.Line before = line.lead();
        if (nearestLead == null) {
            return line.index() == first && route.steps() <= route.leads().size() + 1;
        }
        return before != null && nearestLead.likeness(Print.of(before.text())) >= Evidence.ALIKE;
    }

    /** The line with the highest score; of equals, the one nearest to the recorded count. */
    private Seen best(List<Seen> lines, ToDoubleFunction<Seen> score) {
        return Collections.max(
                lines,
                Comparator.comparingDouble(score)
                        .thenComparingInt(line -> -Math.abs(line.index() - first + 1 - route.steps())));
    }

    private void checkPlace(Step.Line line) {
        if (!walker.mayBeSamePlace(wanted.place(), line.place())) {
            walker.infer("The saved line was found in another part of the story than before.");
        }
    }
}
