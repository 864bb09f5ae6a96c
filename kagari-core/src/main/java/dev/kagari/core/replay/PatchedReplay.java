package dev.kagari.core.replay;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replays a trace on a story that has changed since, recording it afresh. */
final class PatchedReplay {
    private static final int MAX_NEW_LONE_OPTIONS = 32;
    private static final int MAX_DEFAULTS_IN_A_ROW = 100;
    /** How many stops a branch that the player has left may have had. */
    private static final int MAX_LEFT_BEHIND = 16;

    private final Itinerary itinerary;
    private final List<Route> routes;
    private final RecordedHost host;
    private final Walker walker;
    private final StopMatcher matcher;
    private final Declared declared;
    private final boolean resuming;
    private final Map<String, String> moved = new HashMap<>();
    private @Nullable Set<String> variableNames;
    /** The route now being followed. */
    private int index;
    /** The index of the first step that it could have entered. */
    private int routeStart;
    /** Whether the author or the player has accounted for a difference since the last stop that was found. */
    private boolean bridged;
    /** Why the replay stops, should passing over a lone option turn out not to help. */
    private @Nullable Divergence passedOver;

    private int lastChosenRoute = -1;
    private int lastChosenStep;

    PatchedReplay(Story story, Trace trace, Set<String> hostFunctions, Declared declared) {
        this(story, trace, hostFunctions, declared, null);
    }

    /** Goes on with a recovery. */
    PatchedReplay(Story story, Remainder rest, Playthrough play, Set<String> hostFunctions) {
        this(story, rest.trace(), hostFunctions, rest.declared(), play);
        index = rest.from();
        routeStart = play.index() - play.progress().stepsOnRoute() + 1;
        bridged = true;
        rest.inferences().forEach(walker::infer);
        host.follow(index);
    }

    private PatchedReplay(
            Story story, Trace trace, Set<String> hostFunctions, Declared declared, @Nullable Playthrough play) {
        this.declared = declared;
        itinerary = new Itinerary(trace);
        routes = itinerary.routes();
        host = new RecordedHost(story, routes, hostFunctions);
        walker = play == null ? new Walker(story, trace, host) : new Walker(story, trace, host, play);
        matcher = new StopMatcher(walker, host, routes, itinerary.legs());
        resuming = play != null;
    }

    Playthrough run() throws Stopped {
        for (; index < routes.size(); index++) {
            Input input = reach();
            host.follow(index + 1);
            if (input != null && isStillPossible(input)) {
                if (input instanceof Input.Selection && !Evidence.isLone(walker.step())) {
                    lastChosenRoute = index;
                    lastChosenStep = walker.progress().index();
                }
                walker.give(input);
                routeStart = walker.progress().index() + 1;
            }
        }
        return walker.play();
    }

    Prologue.Replayed runAsFarAsItFits() {
        try {
            Playthrough play = run();
            return new Prologue.Replayed(Prologue.told(play, play.index()), routes.size());
        } catch (Stopped | StoryException e) {
            return new Prologue.Replayed(Prologue.told(walker.play(), routeStart), index);
        }
    }

    Itinerary itinerary() {
        return itinerary;
    }

    List<String> inferences() {
        return walker.inferences();
    }

    Map<String, String> moved() {
        return moved;
    }

    Optional<Map<String, Value>> variablesAtNextMenu() {
        return walker.variablesAtNextMenu();
    }

    /** Where a replay that has thrown stands. */
    Break breakPoint(Divergence why) {
        Step found = walker.progress().index() < 0 ? null : walker.step();
        boolean recorded = isAtAMenu(why)
                && matcher.firstSurelyHere(index + 1, MAX_LEFT_BEHIND, routeStart)
                        .isPresent();
        return new Break(index, routes.get(index).stop(), matcher.inputAt(index), found, recorded);
    }

    /** Leaves a replay that has thrown where the player can decide: here, or else at the last real choice. */
    Optional<Loader.Halted> halt(Recording saved, Trace trace, Divergence why) {
        int unused = index;
        boolean replacesTheSaved = isAtAMenu(why) && isStillThere(routes.get(index), why);
        if (!isAtAMenu(why)) {
            if (lastChosenRoute < 0) {
                return Optional.empty();
            }
            walker.returnTo(lastChosenStep);
            unused = lastChosenRoute;
            replacesTheSaved = true;
        }
        var inferences = new ArrayList<>(inferences());
        int from = unused;
        if (replacesTheSaved && matcher.inputAt(unused) instanceof Input.Selection taken) {
            inferences.add("The player chose anew in place of " + Wording.option(taken) + ".");
            from++;
        }
        Playthrough play = walker.play();
        return Optional.of(new Loader.Halted(
                play,
                new Remainder(
                        saved,
                        trace,
                        declared,
                        from,
                        matcher.decisionsFrom(unused),
                        play.decisions(),
                        inferences,
                        why)));
    }

    private boolean isAtAMenu(Divergence why) {
        return !(why instanceof Divergence.RuntimeError)
                && !walker.canAdvance()
                && !(walker.step() instanceof Step.End);
    }

    /** Goes to the current route's stop, or a later one's, and returns the input to give there, if there still is one. */
    private @Nullable Input reach() throws Stopped {
        Route route = routes.get(index);
        Input input = matcher.inputAt(index);
        if (route.steps() == 0 && (!(input instanceof Input.Selection) || walker.canAdvance())) {
            // No step lies between this input and the one before, so that one's stop has been found for both.
            return input instanceof Input.Selection ? null : input;
        }
        if (route.stop() instanceof Stop.Line line) {
            reachLine(route, line);
            return input;
        }
        for (int defaults = 0; ; defaults++) {
            walker.advanceToMenu();
            if (resuming && bridged && passOverWhatWasLeftBehind(index)) {
                return reach();
            }
            if (declared.removes(route.stop())
                    && matcher.firstSurelyHere(index, 1, routeStart).isEmpty()) {
                return passOverRemoved(route, input);
            }
            OptionalInt byDefault =
                    defaults < MAX_DEFAULTS_IN_A_ROW ? declared.defaultAt(walker.step()) : OptionalInt.empty();
            if (byDefault.isEmpty() || !leadsToTheStop(route, byDefault.getAsInt())) {
                StopMatcher.Attempt attempt = attemptPastNewPauses(route);
                Divergence failure = attempt.failure();
                if (failure == null) {
                    noteArrival(route.stop());
                    return attempt.input();
                } else if (declared.removesOneBeside(route.stop()) && !isStillThere(route, failure)) {
                    return passOverRemoved(route, input);
                } else if (byDefault.isEmpty() || hasMetThisChoice(route, failure)) {
                    boolean isAnother = resuming && !StopMatcher.isRemnant(route.stop(), walker.step());
                    return isAnother && passOverWhatWasLeftBehind(index + 1)
                            ? reach()
                            : doWithout(route, input, failure);
                }
            }
            walker.give(Input.Selection.of((Step.Choice) walker.step(), byDefault.getAsInt()));
            bridged = true;
        }
    }

    /** A new choice can look like the recorded one reworded. What lies behind it shows that it is not. */
    private boolean leadsToTheStop(Route route, int option) {
        return !StopMatcher.isRemnant(route.stop(), walker.step())
                && Evidence.endLikeness(route.stop(), walker.probe(option))
                        > Math.max(Evidence.ALIKE, Evidence.likeness(route.stop(), walker.step()));
    }

    /** A default must never stand in for what the player really took. */
    private boolean hasMetThisChoice(Route route, Divergence failure) {
        return isStillThere(route, failure)
                || matcher.firstSurelyHere(index + 1, 2, routeStart).isPresent();
    }

    private boolean isStillThere(Route route, Divergence failure) {
        return failure instanceof Divergence.MissingArm && StopMatcher.isRemnant(route.stop(), walker.step());
    }

    /** If it fails, the walker is where it was, and the failure is the one met there. */
    private StopMatcher.Attempt attemptPastNewPauses(Route route) throws Stopped {
        int arrival = walker.progress().index();
        StopMatcher.Attempt first = matcher.attempt(index, bridged, routeStart);
        StopMatcher.Attempt last = first;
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
            last = matcher.attempt(index, bridged, routeStart);
        }
        if (last.failure() == null) {
            taken.forEach(walker::infer);
            return last;
        }
        if (!taken.isEmpty()) {
            walker.returnTo(arrival);
        }
        return first;
    }

    private void noteArrival(Stop stop) {
        passedOver = null;
        bridged = false;
        if (stop instanceof Stop.Menu menu
                && walker.step() instanceof Step.Choice choice
                && !menu.place().equals(choice.place())
                && menu.is(choice)
                && walker.mayBeSamePlace(menu.place(), choice.place())) {
            moved.put(menu.place(), choice.place());
        }
    }

    /** Moves on to a later route if its stop is surely here. */
    private boolean passOverWhatWasLeftBehind(int from) {
        int found = matcher.firstSurelyHere(from, MAX_LEFT_BEHIND, routeStart).orElse(index);
        if (found == index) {
            return false;
        }
        int skipped = matcher.decisionsFrom(index) - matcher.decisionsFrom(found);
        walker.infer("%s of the save's selections, before choice %s of this game, no longer had a place."
                .formatted(skipped, walker.progress().decisions() + 1));
        index = found;
        bridged = true;
        passedOver = null;
        host.follow(index);
        return true;
    }

    private @Nullable Input passOverRemoved(Route route, @Nullable Input input) {
        bridged = true;
        if (input == null) {
            indexOfLead(route).ifPresent(walker::returnTo);
            walker.infer("The choice at which this was saved is gone.");
        }
        return input instanceof Input.Order ? input : null;
    }

    /** A lone option that is left of the recorded menu is no new pause: the player had declined it. */
    private boolean isNewPause(Route route) {
        return Evidence.isLone(walker.step()) && !StopMatcher.isRemnant(route.stop(), walker.step());
    }

    private void reachLine(Route route, Stop.Line line) throws Stopped {
        Divergence earlier = passedOver;
        passedOver = null;
        bridged = false;
        try {
            new LineFinder(walker, route, line, routeStart, declared).go();
        } catch (Stopped e) {
            throw earlier == null ? e : new Stopped(earlier);
        }
        // Only the line itself shows that the story goes on as it did after the option that was passed over.
        if (earlier != null
                && line.text().likeness(Print.of(walker.play().caption().text())) < Evidence.ALIKE) {
            walker.advanceToMenu();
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
