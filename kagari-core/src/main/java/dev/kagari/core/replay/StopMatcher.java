package dev.kagari.core.replay;

import dev.kagari.api.Divergence;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells whether the step at which a walker stands is one of a trace's stops, and what to give the story there. */
public final class StopMatcher {
    /** Either the input to give, if there is one, or why this is not the stop. */
    record Attempt(@Nullable Input input, @Nullable Divergence failure) {}

    private final Walker walker;
    private final RecordedHost host;
    private final List<Route> routes;
    private final List<Leg> legs;
    private final int[] decisionsBefore;

    StopMatcher(Walker walker, RecordedHost host, List<Route> routes, List<Leg> legs) {
        this.walker = walker;
        this.host = host;
        this.routes = routes;
        this.legs = legs;
        decisionsBefore = new int[routes.size()];
        for (int i = 0; i < legs.size(); i++) {
            decisionsBefore[i + 1] = decisionsBefore[i] + (legs.get(i).isDecision() ? 1 : 0);
        }
    }

    @Nullable
    Input inputAt(int index) {
        return index < legs.size() ? legs.get(index).input() : null;
    }

    int decisionsFrom(int index) {
        return decisionsBefore[legs.size()] - decisionsBefore[index];
    }

    /**
     * Notes whatever it has to infer.
     *
     * @param bridged whether the way here is known to differ, so that the lines before the stop say nothing
     * @param routeStart the index of the first step that the route could have entered
     */
    Attempt attempt(int index, boolean bridged, int routeStart) {
        Route route = routes.get(index);
        Input input = inputAt(index);
        Step step = walker.step();
        if (input instanceof Input.Selection taken && step instanceof Step.Choice choice) {
            return select(index, taken, choice, bridged);
        }
        if (!(input instanceof Input.Selection)
                && ((bridged && isWordForWord(route.stop())) || new StopFinder(walker, route).isHere())) {
            return new Attempt(input, null);
        }
        if (step instanceof Step.End) {
            int reached = walker.progress().index() - routeStart;
            if (decisionsFrom(index) > 0) {
                return new Attempt(null, new Divergence.StoryEnded(decisionsFrom(index)));
            } else if (reached < route.steps()) {
                return new Attempt(null, new Divergence.TooFewSteps(route.steps(), reached));
            }
        }
        return different(index);
    }

    /** The first of some routes whose stop is surely here or, if it is a line, among the steps since {@code routeStart}. */
    OptionalInt firstSurelyHere(int from, int most, int routeStart) {
        return IntStream.range(from, Math.min(routes.size(), from + most))
                .filter(index -> isSurelyHere(index, routeStart))
                .findFirst();
    }

    /** A menu that has something of the recorded one is not new to the player. */
    public static boolean isRemnant(Stop stop, Step step) {
        return stop instanceof Stop.Menu menu
                && step instanceof Step.Choice choice
                && (menu.id() != null ? menu.id().equals(choice.id()) : Evidence.offered(menu, choice) > 0);
    }

    private boolean isSurelyHere(int index, int routeStart) {
        Stop stop = routes.get(index).stop();
        if (stop instanceof Stop.Line line) {
            return walker.progress().backlog().from(routeStart).stream()
                    .anyMatch(step -> line.is(step) && walker.mayBeSamePlace(line.place(), ((Step.Line) step).place()));
        }
        if (!(inputAt(index) instanceof Input.Selection taken && walker.step() instanceof Step.Choice choice)) {
            return !(inputAt(index) instanceof Input.Selection) && isWordForWord(stop);
        }
        var menu = (Stop.Menu) stop;
        if (!isRemnant(menu, choice) || (menu.id() == null && !walker.mayBeSamePlace(menu.place(), choice.place()))) {
            return false;
        }
        return find(index, taken, choice) instanceof OptionFinder.Found found
                && (found.recognised() || isPlainly(found, taken, menu, choice));
    }

    private boolean isWordForWord(Stop stop) {
        return stop.is(walker.step())
                && !(stop instanceof Stop.Menu menu
                        && menu.id() == null
                        && !walker.mayBeSamePlace(menu.place(), ((Step.Choice) walker.step()).place()));
    }

    private boolean isPlainly(OptionFinder.Found found, Input.Selection taken, Stop.Menu menu, Step.Choice choice) {
        return choice.options().get(found.index()).text().equals(taken.text())
                && Evidence.offered(menu, choice) == menu.options().size()
                && walker.mayBeSamePlace(menu.place(), choice.place());
    }

    private OptionFinder.Verdict find(int index, Input.Selection taken, Step.Choice choice) {
        int following = host.route();
        host.follow(index + 1);
        OptionFinder.Verdict verdict =
                new OptionFinder(walker, choice, routes.get(index), taken, routes.get(index + 1)).find();
        host.follow(following);
        boolean isUnsure = verdict instanceof OptionFinder.Found found && !found.recognised();
        return isUnsure && isTheNextOne(index, choice) ? new OptionFinder.Missing(false) : verdict;
    }

    /** With a choice taken out, the one after it may offer the same. Its own prompt gives it away. */
    private boolean isTheNextOne(int index, Step.Choice choice) {
        Route next = routes.get(index + 1);
        Step.Line lead = walker.progress().lead();
        return next.stop().is(choice)
                && lead != null
                && next.lead() != null
                && next.lead().matches(lead.text())
                && !Evidence.leadFits(routes.get(index), walker.progress());
    }

    private Attempt select(int index, Input.Selection taken, Step.Choice choice, boolean bridged) {
        OptionFinder.Verdict verdict = find(index, taken, choice);
        int number = decisionsBefore[index] + 1;
        if (verdict instanceof OptionFinder.Found found) {
            var selection = Input.Selection.of(choice, found.index());
            if (!found.recognised()
                    && !(bridged
                            && isPlainly(
                                    found, taken, (Stop.Menu) routes.get(index).stop(), choice))) {
                String how = selection.text().equals(taken.text())
                        ? ", although what surrounds it has changed"
                        : " for " + Wording.option(taken);
                walker.infer("At choice %s, %s was taken%s.".formatted(number, Wording.quote(selection.text()), how));
            }
            return new Attempt(selection, null);
        }
        if (((OptionFinder.Missing) verdict).sameChoice()) {
            String where = Wording.choice(choice.place(), choice.id());
            return new Attempt(null, new Divergence.MissingArm(number, where, Wording.option(taken)));
        }
        return different(index);
    }

    private Attempt different(int index) {
        return new Attempt(
                null,
                new Divergence.DifferentChoice(
                        decisionsBefore[index] + 1,
                        Wording.expected(routes.get(index).stop(), inputAt(index)),
                        Wording.found(walker.progress())));
    }
}
