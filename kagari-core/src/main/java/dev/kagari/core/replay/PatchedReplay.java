package dev.kagari.core.replay;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replays a trace on a story that has changed since, recording it afresh. */
final class PatchedReplay {
    private static final int MAX_NEW_LONE_OPTIONS = 32;

    private final List<Leg> legs;
    private final List<Route> routes = new ArrayList<>();
    private final RecordedHost host;
    private final Walker walker;
    private @Nullable Set<String> variableNames;

    private int decisions;

    /** The index of the first step that the route now being followed could have entered. */
    private int routeStart;

    /** Why the replay stops, should passing over a lone option turn out not to help. */
    private @Nullable Divergence passedOver;

    PatchedReplay(Story story, Trace trace, Set<String> hostFunctions) {
        legs = trace.legs().toList();
        legs.forEach(leg -> routes.add(leg.route()));
        routes.add(trace.last());
        host = new RecordedHost(routes, hostFunctions);
        walker = new Walker(story, trace, host);
    }

    Playthrough run() throws Stopped {

        for (int i = 0; i < routes.size(); i++) {
            Route route = routes.get(i);
            Input recorded = i < legs.size() ? legs.get(i).input() : null;
            Input input = reach(i, route, recorded);

            if (recorded != null && legs.get(i).isDecision()) {
                decisions++;
            }
            host.follow(i + 1);
            if (input != null && isStillPossible(input)) {

                walker.give(input);
                routeStart = walker.progress().index() + 1;
            }
        }
        return walker.play();
    }

    List<String> inferences() {
        return walker.inferences();
    }

    Optional<Map<String, Value>> variablesAtNextMenu() {
        return walker.variablesAtNextMenu();
    }

    /** Goes to a route's stop, and returns the input to give there, if there still is one. */
    private @Nullable Input reach(int index, Route route, @Nullable Input input) throws Stopped {
        if (route.steps() == 0 && (!(input instanceof Input.Selection) || walker.canAdvance())) {
            // No step lies between this input and the one before, so that one's stop has been found for both.
            return input instanceof Input.Selection ? null : input;
        }
        if (route.stop() instanceof Stop.Line line) {
            reachLine(route, line);
            return input;
        }
        walker.advanceToMenu();
        int arrival = walker.progress().index();
        Attempt first = attempt(index, route, input);
        Attempt last = first;
        var taken = new ArrayList<String>();
        while (last.failure() != null && isNewPause(route) && taken.size() < MAX_NEW_LONE_OPTIONS) {
            var lone = Input.Selection.of((Step.Choice) walker.step(), 0);
            taken.add("A new pause, " + Wording.quote(lone.text()) + ", was passed.");
            try {
                walker.give(lone);
                walker.advanceToMenu();
            } catch (StoryException e) {
                break;
            }
            last = attempt(index, route, input);
        }
        if (last.failure() == null) {
            taken.forEach(walker::infer);
            passedOver = null;
            return last.input();
        }
        if (!taken.isEmpty()) {
            walker.returnTo(arrival);
        }
        return doWithout(route, input, requireNonNull(first.failure()));
    }

    /** A lone option that is left of the recorded menu is no new pause: the player had declined it. */
    private boolean isNewPause(Route route) {
        return walker.step() instanceof Step.Choice choice
                && Evidence.isLone(choice)
                && !(route.stop() instanceof Stop.Menu menu && isRemnant(menu, choice));
    }

    private static boolean isRemnant(Stop.Menu menu, Step.Choice choice) {
        return menu.id() != null ? menu.id().equals(choice.id()) : Evidence.offered(menu, choice) > 0;
    }

    private void reachLine(Route route, Stop.Line line) throws Stopped {
        Divergence earlier = passedOver;
        passedOver = null;
        try {
            new LineFinder(walker, route, line, routeStart).go();
        } catch (Stopped e) {
            throw earlier == null ? e : new Stopped(earlier);
        }
        // Only the line itself shows that the story goes on as it did after the option that was passed over.
        if (earlier != null
                && line.text().likeness(Print.of(walker.play().caption().text())) < Evidence.ALIKE) {
            throw new Stopped(earlier);
        }
    }

    /** Goes on, if that is safe, although a recorded stop is gone. */
    private @Nullable Input doWithout(Route route, @Nullable Input input, Divergence failure) throws Stopped {
        Divergence cause = passedOver == null ? failure : passedOver;
        // A menu that is still there under its ID is not gone, although its one option may be.
        boolean lone = route.stop() instanceof Stop.Menu menu
                && menu.isLone()
                && !(menu.id() != null && failure instanceof Divergence.MissingArm);
        if (lone && input instanceof Input.Selection selection) {
            walker.infer("The pause " + Wording.quote(selection.text()) + " is gone, and was passed over.");
            passedOver = cause;
            return null;
        }
        OptionalInt lead = indexOfLead(route);
        if (lead.isEmpty() || !(lone || route.stop() instanceof Stop.End)) {
            throw new Stopped(cause);
        }
        // After an old ending, what is new comes next. A pause that is gone may have hidden no step at all.
        walker.returnTo(lead.getAsInt() + (lone ? 0 : 1));
        walker.infer(lone ? "The pause at which this was saved is gone." : "The story now goes on past its old end.");
        passedOver = null;
        return input;
    }

    private OptionalInt indexOfLead(Route route) {
        Print lead = route.lead();
        List<Step> steps = walker.progress().backlog().from(routeStart);
        int best = -1;
        double most = Evidence.ALIKE;
        for (int i = 0; lead != null && i < steps.size(); i++) {
            if (steps.get(i) instanceof Step.Line line && lead.likeness(Print.of(line.text())) >= most) {
                most = lead.likeness(Print.of(line.text()));
                best = i;
            }
        }
        return best < 0 ? OptionalInt.empty() : OptionalInt.of(routeStart + best);
    }

    /** Whether the current step is a recorded stop: either the input to give there, or why not. */
    private record Attempt(@Nullable Input input, @Nullable Divergence failure) {}

    private Attempt attempt(int index, Route route, @Nullable Input input) {
        Step step = walker.step();
        if (input instanceof Input.Selection taken && step instanceof Step.Choice choice) {
            return select(index, route, taken, choice);
        }
        if (!(input instanceof Input.Selection) && new StopFinder(walker, route).isHere()) {
            return new Attempt(input, null);
        }
        if (step instanceof Step.End) {
            int left = (int) legs.stream().skip(index).filter(Leg::isDecision).count();
            int reached = walker.progress().index() - routeStart;
            if (left > 0) {
                return new Attempt(null, new Divergence.StoryEnded(left));
            } else if (reached < route.steps()) {
                return new Attempt(null, new Divergence.TooFewSteps(route.steps(), reached));
            }
        }
        return different(route, input);
    }

    private Attempt select(int index, Route route, Input.Selection taken, Step.Choice choice) {
        host.follow(index + 1);
        OptionFinder.Verdict verdict = new OptionFinder(walker, choice, route, taken, routes.get(index + 1)).find();
        host.follow(index);
        if (verdict instanceof OptionFinder.Found found) {
            var selection = Input.Selection.of(choice, found.index());
            if (!found.recognised()) {
                String how = selection.text().equals(taken.text())
                        ? ", although what surrounds it has changed"
                        : " for " + Wording.option(taken);
                walker.infer(
                        "At choice %s, %s was taken%s.".formatted(decisions + 1, Wording.quote(selection.text()), how));
            }
            return new Attempt(selection, null);
        }
        if (((OptionFinder.Missing) verdict).sameChoice()) {
            String where = Wording.choice(choice.place(), choice.id());
            return new Attempt(null, new Divergence.MissingArm(decisions + 1, where, Wording.option(taken)));
        }
        return different(route, taken);
    }

    private Attempt different(Route route, @Nullable Input input) {
        return new Attempt(
                null,
                new Divergence.DifferentChoice(
                        decisions + 1, Wording.expected(route.stop(), input), Wording.found(walker.progress())));
    }

    /** A variable that a patch has removed can no longer matter to the story. */
    private boolean isStillPossible(Input input) {
        if (input instanceof Input.Order order && order.command() instanceof Command.SetVariable set) {
            if (variableNames == null) {
                variableNames = walker.play().variables().keySet();
            }
            if (!variableNames.contains(set.name())) {
                walker.infer("The game had set the variable " + set.name() + ", which is gone.");
                routeStart = walker.progress().index() + 1;
                return false;
            }
        }
        return true;
    }
}
