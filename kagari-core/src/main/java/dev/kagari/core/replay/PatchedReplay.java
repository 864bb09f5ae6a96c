package dev.kagari.core.replay;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Step;
import dev.kagari.core.match.Counterparts;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Remainder;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Replays a trace on a story that has changed since, recording it afresh. Each selection is repeated at the choice
 * where it was made, or the replay stops.
 */
final class PatchedReplay {
    private static final int MAX_NEW_PAUSES = 32;
    private static final int MAX_DEFAULTS_IN_A_ROW = 100;
    /** How many stops a branch that the player has left may have had. */
    private static final int MAX_LEFT_BEHIND = 16;

    /** What a replay may do beyond the usual. */
    enum Mode {
        USUAL,
        /** It stops at a new pause too, and at a choice that may be asking something else now. */
        STRICT,
        /** It runs from a carried snapshot, and has nothing further to fall back on. */
        CARRIED
    }

    private final PatchedStory patched;
    private final Declared declared;
    private final Itinerary itinerary;
    private final List<Route> routes;
    private final RecordedHost host;
    private final Walker walker;
    private final ChoiceMatcher byLandmarks;
    private final ChoiceMatcher byProbing;
    private final Occasions occasions;
    private final Mode mode;
    private final boolean resuming;
    private @Nullable Set<String> variableNames;

    /** The route now being followed. */
    private int index;

    /** The first route since the last input that was given. Those between ended at choices that are gone. */
    private int passageStart;

    /** The index of the first step that it could have entered. */
    private int firstStep;

    /** Whether the author or the player has accounted for a difference since the last stop that was found. */
    private boolean bridged;

    /** Why the replay stops, should passing over a pause turn out not to help. */
    private @Nullable Divergence passedOver;

    private Occasions.Verdict worstOccasion = Occasions.Verdict.SAME;
    /** The inferences about pauses that were passed over since the last input. */
    private final List<String> pausesPassedOver = new ArrayList<>();

    private boolean hasPassedAPause;
    private boolean stoppedAtItsChoice;
    private int lastChosenRoute = -1;
    private int lastChosenStep;

    /** {@code game} answers the calls that the save has no result for; null keeps the replay silent. */
    PatchedReplay(PatchedStory patched, Trace trace, Mode mode, @Nullable Host game) {
        this(patched, trace, mode, game, null);
    }

    /** Goes on with a recovery. */
    PatchedReplay(PatchedStory patched, Trace trace, Remainder rest, Playthrough play, Host game) {
        this(patched, trace, Mode.STRICT, game, play);
        index = rest.from();
        passageStart = index;
        firstStep = play.index() - play.progress().stepsOnRoute() + 1;
        bridged = true;
        rest.inferences().forEach(walker::infer);
        host.resume(play, rest);
    }

    private PatchedReplay(
            PatchedStory patched, Trace trace, Mode mode, @Nullable Host game, @Nullable Playthrough play) {
        this.patched = patched;
        this.mode = mode;
        declared = patched.declared();
        itinerary = new Itinerary(trace);
        routes = itinerary.routes();
        host = new RecordedHost(patched.story(), trace, patched.hostFunctions());
        host.askInstead(game);
        walker = new Walker(
                trace,
                host,
                play != null ? play : Playthrough.begin(patched.story(), trace.opening(), trace.origin(), host));
        byLandmarks = new LandmarkChoices(walker, itinerary, patched);
        byProbing = new ProbedChoices(walker, itinerary, patched);
        occasions = new Occasions(walker, routes, patched);
        resuming = play != null;
    }

    Playthrough run() throws Stopped {
        for (; index < routes.size(); index++) {
            Input input = reach();
            host.follow(index + 1);
            if (input != null && isStillPossible(input)) {
                if (input instanceof Input.Selection && !Menus.isLone(walker.step())) {
                    lastChosenRoute = index;
                    lastChosenStep = walker.progress().index();
                }
                walker.give(input);
                beginPassage(index + 1);
            }
        }
        return walker.play();
    }

    Prologue.Replayed runAsFarAsItFits() {
        try {
            Playthrough play = run();
            return new Prologue.Replayed(Prologue.told(play, play.index()), routes.size());
        } catch (Stopped | StoryException e) {
            return new Prologue.Replayed(Prologue.told(walker.play(), firstStep), passageStart);
        }
    }

    Walker walker() {
        return walker;
    }

    /** Whether it has passed a choice with this verdict on its occasion, or a worse one. */
    boolean hasPassed(Occasions.Verdict verdict) {
        return worstOccasion.compareTo(verdict) >= 0;
    }

    /** Whether a {@link Mode#STRICT} replay would have stopped sooner. */
    boolean hasBeenLenient() {
        return hasPassedAPause || hasPassed(Occasions.Verdict.REWORDED);
    }

    /** Where a replay that has thrown stands. */
    Break breakPoint(Divergence why) {
        Step found = walker.progress().index() < 0 ? null : walker.step();
        boolean recorded =
                isAtAMenu(why) && firstHere(index + 1, MAX_LEFT_BEHIND).isPresent();
        return new Break(
                index, routes.get(index).stop(), itinerary.inputAt(index), found, recorded, stoppedAtItsChoice);
    }

    /** Leaves a replay that has thrown where the player can decide: here, or else at the last real choice. */
    Optional<Loader.Halted> halt(Recording saved, Divergence why) {
        // A pause that seemed to be gone may lie behind the new choice.
        int unused = stoppedAtItsChoice ? index : passageStart;
        boolean replacesTheSaved = isAtAMenu(why) && stoppedAtItsChoice;
        if (!isAtAMenu(why)) {
            if (lastChosenRoute < 0) {
                return Optional.empty();
            }
            walker.returnTo(lastChosenStep);
            unused = lastChosenRoute;
            replacesTheSaved = true;
        }
        var inferences = new ArrayList<>(walker.inferences());
        if (!stoppedAtItsChoice) {
            inferences.removeAll(pausesPassedOver);
        }
        int from = unused;
        if (replacesTheSaved && itinerary.inputAt(unused) instanceof Input.Selection taken) {
            inferences.add("The player chose anew in place of " + Wording.option(taken) + ".");
            from++;
        }
        Playthrough play = walker.play();
        var rest = new Remainder(
                saved,
                declared.reused(),
                from,
                itinerary.decisionsFrom(unused),
                play.decisions(),
                inferences,
                why instanceof Divergence.TooFewSteps);
        return Optional.of(new Loader.Halted(play, rest, why));
    }

    private boolean isAtAMenu(Divergence why) {
        return !(why instanceof Divergence.RuntimeError)
                && !walker.canAdvance()
                && !(walker.step() instanceof Step.End);
    }

    private void beginPassage(int route) {
        passageStart = route;
        pausesPassedOver.clear();
        firstStep = walker.progress().index() + 1;
        walker.forgetLandmarks();
    }

    /** Goes to the current route's stop, or a later one's, and returns the input to give there, if there still is one. */
    private @Nullable Input reach() throws Stopped {
        Route route = routes.get(index);
        Input input = itinerary.inputAt(index);
        if (route.steps() == 0 && (!(input instanceof Input.Selection) || walker.canAdvance())) {
            // No step lies between this input and the one before, so that one's stop has been found for both.
            return input instanceof Input.Selection ? null : input;
        }
        if (route.stop() instanceof Stop.Line) {
            reachLine();
            return input;
        }
        int arrival = -1;
        var pauses = new ArrayList<String>();
        for (int defaults = 0; ; ) {
            walker.advanceToMenu(!(input instanceof Input.Selection)
                    || ((Stop.Menu) route.stop()).options().size() == 1);
            if (resuming && bridged && pauses.isEmpty() && passOverWhatWasLeftBehind(index)) {
                return reach();
            }
            Step step = walker.step();
            Match match = match(index);
            if (match instanceof Match.Found found && !(route.stop() instanceof Stop.End)) {
                pauses.forEach(walker::infer);
                return arrive(found, input);
            }
            stoppedAtItsChoice = match.equals(new Match.Missing(true));
            if (declared.removes(route.stop()) || (declared.removesOneBeside(route.stop()) && !stoppedAtItsChoice)) {
                return passOverRemoved(input);
            }
            OptionalInt byDefault = declared.defaultAt(step);
            // A default must never stand in for what the player really took.
            if (byDefault.isPresent() && defaults++ < MAX_DEFAULTS_IN_A_ROW && !hasMet()) {
                walker.give(Input.Selection.of((Step.Choice) step, byDefault.getAsInt()));
                bridged = true;
            } else if (route.stop() instanceof Stop.End) {
                reachEnd(input);
                return input;
            } else if (pauses.size() < MAX_NEW_PAUSES && isAtANewPause()) {
                var pause = Input.Selection.of((Step.Choice) step, 0);
                pauses.add("A new pause, " + Wording.quote(pause.text()) + ", was passed.");
                arrival = arrival < 0 ? walker.progress().index() : arrival;
                walker.give(pause);
            } else if (resuming && !stoppedAtItsChoice && passOverWhatWasLeftBehind(index + 1)) {
                return reach();
            } else {
                if (arrival >= 0 && !stoppedAtItsChoice) {
                    walker.returnTo(arrival);
                }
                return doWithout(input);
            }
        }
    }

    /** A save describes the landmarks of all its choices, unless its game was begun without them. */
    private ChoiceMatcher choices(int route) {
        Counterparts counterparts = patched.counterparts();
        String option = routes.get(route).stop() instanceof Stop.Menu menu
                        && !menu.landmarks().isEmpty()
                ? menu.landmarks().get(0)
                : itinerary.inputAt(route) instanceof Input.Selection taken ? taken.id() : null;
        boolean isDescribed = option == null
                ? !(routes.get(route).stop() instanceof Stop.Menu)
                : counterparts.described(option).isPresent();
        return counterparts.knowsMenus() && isDescribed ? byLandmarks : byProbing;
    }

    /** Compares the step at which the walker stands, which is no line, with a route's stop. */
    private Match match(int route) {
        Stop stop = routes.get(route).stop();
        Step step = walker.step();
        Match match = stop instanceof Stop.Menu && step instanceof Step.Choice choice
                ? choices(route).match(route, choice)
                : stop.is(step) ? new Match.Found(-1, true) : new Match.Missing(false);
        if (match.equals(new Match.Missing(false)) || stop instanceof Stop.End) {
            return match;
        }
        Occasions.Verdict verdict = occasions.judge(
                route,
                match instanceof Match.Found found ? found.option() : -1,
                () -> step instanceof Step.Choice choice
                        ? choices(route).isShared(choice)
                        : patched.isShared(((Step.Question) step).id().replaceFirst("/[^/]*$", "")));
        if (verdict.compareTo(mode == Mode.STRICT ? Occasions.Verdict.REWORDED : Occasions.Verdict.OTHER) >= 0) {
            return new Match.Missing(false);
        } else if (verdict != Occasions.Verdict.SAME && route == index && !bridged) {
            // After a default, the lines before a choice are known to differ.
            worstOccasion = hasPassed(verdict) ? worstOccasion : verdict;
            walker.suspect("Choice %s may now ask something else."
                    .formatted(walker.progress().decisions() + 1));
            if (verdict != Occasions.Verdict.UNSURE && match instanceof Match.Found found) {
                return new Match.Found(found.option(), false);
            }
        }
        return match;
    }

    private @Nullable Input arrive(Match.Found found, @Nullable Input input) {
        boolean wasBridged = bridged;
        passedOver = null;
        bridged = false;
        if (!(input instanceof Input.Selection taken)) {
            if (!found.isRecognised()
                    && !(wasBridged && routes.get(index).stop().is(walker.step()))) {
                walker.infer(
                        patched.isTranslated()
                                ? Wording.TRANSLATED
                                : "The saved choice, or what leads to it, has changed; it is now "
                                        + Wording.found(walker.step()) + ".");
            }
            return input;
        }
        var selection = Input.Selection.of((Step.Choice) walker.step(), found.option());
        boolean isSameText = selection.text().equals(taken.text());
        if (!found.isRecognised() && !(wasBridged && isSameText)) {
            walker.infer(
                    patched.isTranslated()
                            ? Wording.TRANSLATED
                            : "At choice %s, %s was taken%s."
                                    .formatted(
                                            itinerary.decisionsBefore(index) + 1,
                                            Wording.quote(selection.text()),
                                            isSameText
                                                    ? ", although what surrounds it has changed"
                                                    : " for " + Wording.option(taken)));
        }
        return selection;
    }

    /** Whether the player has been at this very choice, at the current stop or one of the next. */
    private boolean hasMet() {
        return stoppedAtItsChoice || firstHere(index + 1, 2).isPresent();
    }

    private boolean isAtANewPause() {
        return walker.step() instanceof Step.Choice choice
                && isPause(choice)
                // If the recorded pause is gone, this one is for a later route to find.
                && !(wasPause()
                        && (choices(index).isGone(index)
                                || firstHere(index + 1, MAX_LEFT_BEHIND).isPresent()));
    }

    private boolean isPause(Step.Choice choice) {
        boolean isPause = mode != Mode.STRICT && choices(index).isPause(index, choice);
        hasPassedAPause |= isPause;
        return isPause;
    }

    private boolean wasPause() {
        return routes.get(index).stop() instanceof Stop.Menu && choices(index).wasPause(index) && !stoppedAtItsChoice;
    }

    /** The first of some routes whose stop is here or, if it is a line, among the steps of this passage. */
    private OptionalInt firstHere(int from, int most) {
        return IntStream.range(from, Math.min(routes.size(), from + most))
                .filter(route -> routes.get(route).stop() instanceof Stop.Line line
                        ? walker.progress().backlog().from(firstStep).stream()
                                .anyMatch(step ->
                                        line.is(step) && patched.mayBeSamePlace(line.place(), Wording.placeOf(step)))
                        : !match(route).equals(new Match.Missing(false)))
                .findFirst();
    }

    /** Moves on to a later route if its stop is here. */
    private boolean passOverWhatWasLeftBehind(int from) {
        int found = firstHere(from, MAX_LEFT_BEHIND).orElse(index);
        if (found == index) {
            return false;
        }
        walker.infer("%s of the save's selections, before choice %s of this game, no longer had a place."
                .formatted(
                        itinerary.decisionsFrom(index) - itinerary.decisionsFrom(found),
                        walker.progress().decisions() + 1));
        index = found;
        passageStart = found;
        bridged = true;
        passedOver = null;
        host.follow(index);
        return true;
    }

    private @Nullable Input passOverRemoved(@Nullable Input input) throws Stopped {
        bridged = true;
        if (input == null) {
            lineFinder().goBehindTheLastLine();
            walker.infer("The choice at which this was saved is gone.");
        }
        return input instanceof Input.Order ? input : null;
    }

    private void reachLine() throws Stopped {
        Divergence earlier = passedOver;
        passedOver = null;
        bridged = false;
        stoppedAtItsChoice = false;
        try {
            lineFinder().goToLine(mode == Mode.CARRIED);
        } catch (Stopped e) {
            throw earlier == null ? e : new Stopped(earlier);
        }
        String place = Wording.placeOf(walker.step());
        if (routes.get(index).stop().is(walker.step())
                && occasions.judge(index, -1, () -> patched.isShared(place)) == Occasions.Verdict.OTHER) {
            Divergence other = new Divergence.DifferentChoice(
                    walker.progress().decisions() + 1, "the saved line", "the same line on another occasion");
            walker.advanceToMenu(false);
            throw new Stopped(other);
        }
    }

    private void reachEnd(@Nullable Input input) throws Stopped {
        passedOver = null;
        if (input != null && walker.step() instanceof Step.End) {
            // The game went on from there, so nothing is left unread by passing it.
            return;
        }
        boolean endsAsItDid = lineFinder().goBehindTheLastLine();
        if (!(walker.step() instanceof Step.End)) {
            walker.infer(
                    endsAsItDid
                            ? "The story now goes on past its old end."
                            : "The story's ending has changed; the game goes on at " + Wording.step(walker.step())
                                    + ".");
        } else if (!endsAsItDid) {
            walker.infer("The story now ends differently than it did.");
        }
    }

    /** Goes on although a recorded stop is gone, if that was no decision. */
    private @Nullable Input doWithout(@Nullable Input input) throws Stopped {
        Divergence cause = passedOver == null ? failure() : passedOver;
        if (!wasPause()) {
            throw new Stopped(cause);
        } else if (input instanceof Input.Selection selection) {
            String note = "The pause " + Wording.quote(selection.text()) + " is gone, and was passed over.";
            walker.doubt(note);
            pausesPassedOver.add(note);
            passedOver = cause;
            return null;
        } else if (!choices(index).isGone(index)
                && (choices(index) instanceof LandmarkChoices
                        || ((Stop.Menu) routes.get(index).stop()).id() != null)) {
            throw new Stopped(cause);
        }
        lineFinder().goBehindTheLastLine();
        walker.infer("The pause at which this was saved is gone.");
        passedOver = null;
        return input;
    }

    private Divergence failure() {
        Route route = routes.get(index);
        Input input = itinerary.inputAt(index);
        int number = itinerary.decisionsBefore(index) + 1;
        int reached = walker.progress().index() - firstStep;
        if (stoppedAtItsChoice
                && input instanceof Input.Selection taken
                && walker.step() instanceof Step.Choice choice) {
            return new Divergence.MissingArm(
                    number, Wording.choice(choice.place(), choice.id()), Wording.option(taken));
        } else if (walker.step() instanceof Step.End && itinerary.decisionsFrom(index) > 0) {
            return new Divergence.StoryEnded(itinerary.decisionsFrom(index));
        } else if (walker.step() instanceof Step.End && reached < route.steps()) {
            return new Divergence.TooFewSteps(route.steps(), reached);
        }
        return new Divergence.DifferentChoice(
                number, Wording.expected(route.stop(), input), Wording.found(walker.progress()));
    }

    private LineFinder lineFinder() {
        return new LineFinder(walker, patched, routes.subList(passageStart, index + 1), firstStep, this::isPause);
    }

    /** A variable that a patch has removed can no longer matter to the story. */
    private boolean isStillPossible(Input input) {
        if (input instanceof Input.Order order && order.command() instanceof Command.SetVariable set) {
            if (variableNames == null) {
                variableNames = walker.play().variables().keySet();
            }
            if (!variableNames.contains(set.name())) {
                walker.infer("The game had set the variable " + set.name() + ", which is gone.");
                beginPassage(index + 1);
                return false;
            }
        }
        return true;
    }
}
