package dev.kagari.core.replay;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.story.Command;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Step;
import dev.kagari.core.match.Counterparts;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.PendingRecovery;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Segment;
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
    private final AppliedMigrations declared;
    private final IndexedTrace indexed;
    private final List<Segment> segments;
    private final PatchedReplayHost host;
    private final ReplayCursor cursor;
    private final ChoiceMatcher byLandmarks;
    private final ChoiceMatcher byProbing;
    private final PromptMatcher prompts;
    private final Mode mode;
    private final boolean resuming;
    private @Nullable Set<String> variableNames;

    /** The segment now being followed. */
    private int index;

    /** The first segment since the last input that was given. Those between ended at choices that are gone. */
    private int passageStart;

    /** The index of the first step that it could have entered. */
    private int firstStep;

    /** Whether the author or the player has accounted for a difference since the last stop that was found. */
    private boolean bridged;

    /** Why the replay stops, should passing over a pause turn out not to help. */
    private @Nullable Divergence passedOver;

    private PromptMatcher.Verdict worstOccasion = PromptMatcher.Verdict.SAME;
    /** The inferences about pauses that were passed over since the last input. */
    private final List<String> pausesPassedOver = new ArrayList<>();

    private boolean hasPassedAPause;
    private boolean stoppedAtItsChoice;
    private int lastChosenSegment = -1;
    private int lastChosenStep;

    /** {@code game} answers the calls that the save has no result for; null keeps the replay silent. */
    PatchedReplay(PatchedStory patched, Trace trace, Mode mode, @Nullable Host game) {
        this(patched, trace, mode, game, null);
    }

    /** Goes on with a recovery. */
    PatchedReplay(PatchedStory patched, Trace trace, PendingRecovery rest, Playthrough play, Host game) {
        this(patched, trace, Mode.STRICT, game, play);
        index = rest.from();
        passageStart = index;
        firstStep = play.index() - play.progress().stepsOnSegment() + 1;
        bridged = true;
        rest.inferences().forEach(cursor::infer);
        host.resume(play, rest);
    }

    private PatchedReplay(
            PatchedStory patched, Trace trace, Mode mode, @Nullable Host game, @Nullable Playthrough play) {
        this.patched = patched;
        this.mode = mode;
        declared = patched.declared();
        indexed = new IndexedTrace(trace);
        segments = indexed.segments();
        host = new PatchedReplayHost(patched.story(), trace, patched.hostFunctions());
        host.askInstead(game);
        cursor = new ReplayCursor(
                trace,
                host,
                play != null ? play : Playthrough.begin(patched.story(), trace.opening(), trace.origin(), host));
        byLandmarks = new LandmarkChoiceMatcher(cursor, indexed, patched);
        byProbing = new ProbingChoiceMatcher(cursor, indexed, patched);
        prompts = new PromptMatcher(cursor, segments, patched);
        resuming = play != null;
    }

    Playthrough run() throws DivergenceException {
        for (; index < segments.size(); index++) {
            Input input = reach();
            host.follow(index + 1);
            if (input != null && isStillPossible(input)) {
                if (input instanceof Input.Selection && !MenuComparison.hasOneOption(cursor.step())) {
                    lastChosenSegment = index;
                    lastChosenStep = cursor.progress().index();
                }
                cursor.give(input);
                beginPassage(index + 1);
            }
        }
        return cursor.play();
    }

    Prologue.Replayed runAsFarAsItFits() {
        try {
            Playthrough play = run();
            return new Prologue.Replayed(Prologue.told(play, play.index()), segments.size());
        } catch (DivergenceException | StoryException e) {
            return new Prologue.Replayed(Prologue.told(cursor.play(), firstStep), passageStart);
        }
    }

    ReplayCursor cursor() {
        return cursor;
    }

    /** Whether it has passed a choice with this verdict on its occasion, or a worse one. */
    boolean hasPassed(PromptMatcher.Verdict verdict) {
        return worstOccasion.compareTo(verdict) >= 0;
    }

    /** Whether a {@link Mode#STRICT} replay would have stopped sooner. */
    boolean hasBeenLenient() {
        return hasPassedAPause || hasPassed(PromptMatcher.Verdict.REWORDED);
    }

    /** Where a replay that has thrown stands. */
    DivergencePoint breakPoint(Divergence why) {
        Step found = cursor.progress().index() < 0 ? null : cursor.step();
        boolean recorded =
                isAtAMenu(why) && firstHere(index + 1, MAX_LEFT_BEHIND).isPresent();
        return new DivergencePoint(
                index, segments.get(index).stop(), indexed.inputAt(index), found, recorded, stoppedAtItsChoice);
    }

    /** Leaves a replay that has thrown where the player can decide: here, or else at the last real choice. */
    Optional<StoryLoader.Halted> halt(Recording saved, Divergence why) {
        // A pause that seemed to be gone may be behind the new choice.
        int unused = stoppedAtItsChoice ? index : passageStart;
        boolean replacesTheSaved = isAtAMenu(why) && stoppedAtItsChoice;
        if (!isAtAMenu(why)) {
            if (lastChosenSegment < 0) {
                return Optional.empty();
            }
            cursor.returnTo(lastChosenStep);
            unused = lastChosenSegment;
            replacesTheSaved = true;
        }
        var inferences = new ArrayList<>(cursor.inferences());
        if (!stoppedAtItsChoice) {
            inferences.removeAll(pausesPassedOver);
        }
        int from = unused;
        if (replacesTheSaved && indexed.inputAt(unused) instanceof Input.Selection taken) {
            inferences.add("The player chose anew in place of " + StepDescriptions.option(taken) + ".");
            from++;
        }
        Playthrough play = cursor.play();
        var rest = new PendingRecovery(
                saved,
                declared.reused(),
                from,
                indexed.decisionsFrom(unused),
                play.decisions(),
                inferences,
                why instanceof Divergence.TooFewSteps);
        return Optional.of(new StoryLoader.Halted(play, rest, why));
    }

    private boolean isAtAMenu(Divergence why) {
        return !(why instanceof Divergence.RuntimeError)
                && !cursor.canAdvance()
                && !(cursor.step() instanceof Step.End);
    }

    private void beginPassage(int segment) {
        passageStart = segment;
        pausesPassedOver.clear();
        firstStep = cursor.progress().index() + 1;
        cursor.forgetLandmarks();
    }

    /** Goes to the current segment's stop, or a later one's, and returns the input to give there, if there still is one. */
    private @Nullable Input reach() throws DivergenceException {
        Segment segment = segments.get(index);
        Input input = indexed.inputAt(index);
        if (segment.steps() == 0 && (!(input instanceof Input.Selection) || cursor.canAdvance())) {
            // No step is between this input and the one before, so that one's stop has been found for both.
            return input instanceof Input.Selection ? null : input;
        }
        if (segment.stop() instanceof Stop.Line) {
            reachLine();
            return input;
        }
        int arrival = -1;
        var pauses = new ArrayList<String>();
        for (int defaults = 0; ; ) {
            cursor.advanceToMenu(!(input instanceof Input.Selection)
                    || ((Stop.Menu) segment.stop()).options().size() == 1);
            if (resuming && bridged && pauses.isEmpty() && passOverWhatWasLeftBehind(index)) {
                return reach();
            }
            Step step = cursor.step();
            StopMatch match = match(index);
            if (match instanceof StopMatch.Found found && !(segment.stop() instanceof Stop.End)) {
                pauses.forEach(cursor::infer);
                return arrive(found, input);
            }
            stoppedAtItsChoice = match.equals(new StopMatch.Missing(true));
            if (declared.removes(segment.stop())
                    || (declared.removesOneBeside(segment.stop()) && !stoppedAtItsChoice)) {
                return passOverRemoved(input);
            }
            OptionalInt byDefault = declared.defaultAt(step);
            // A default must never stand in for what the player really took.
            if (byDefault.isPresent() && defaults++ < MAX_DEFAULTS_IN_A_ROW && !hasMet()) {
                cursor.give(Input.Selection.of((Step.Choice) step, byDefault.getAsInt()));
                bridged = true;
            } else if (segment.stop() instanceof Stop.End) {
                reachEnd(input);
                return input;
            } else if (pauses.size() < MAX_NEW_PAUSES && isAtANewPause()) {
                var pause = Input.Selection.of((Step.Choice) step, 0);
                pauses.add("A new pause, " + StepDescriptions.quote(pause.text()) + ", was passed.");
                arrival = arrival < 0 ? cursor.progress().index() : arrival;
                cursor.give(pause);
            } else if (resuming && !stoppedAtItsChoice && passOverWhatWasLeftBehind(index + 1)) {
                return reach();
            } else {
                if (arrival >= 0 && !stoppedAtItsChoice) {
                    cursor.returnTo(arrival);
                }
                return skipGoneStop(input);
            }
        }
    }

    /** A save describes the landmarks of all its choices, unless its game was begun without them. */
    private ChoiceMatcher choices(int segment) {
        Counterparts counterparts = patched.counterparts();
        String option = segments.get(segment).stop() instanceof Stop.Menu menu
                        && !menu.landmarks().isEmpty()
                ? menu.landmarks().get(0)
                : indexed.inputAt(segment) instanceof Input.Selection taken ? taken.id() : null;
        boolean isDescribed = option == null
                ? !(segments.get(segment).stop() instanceof Stop.Menu)
                : counterparts.described(option).isPresent();
        return counterparts.knowsMenus() && isDescribed ? byLandmarks : byProbing;
    }

    /** Compares the step at which the walker stands, which is no line, with a segment's stop. */
    private StopMatch match(int segment) {
        Stop stop = segments.get(segment).stop();
        Step step = cursor.step();
        StopMatch match = stop instanceof Stop.Menu && step instanceof Step.Choice choice
                ? choices(segment).match(segment, choice)
                : stop.is(step) ? new StopMatch.Found(-1, true) : new StopMatch.Missing(false);
        if (match.equals(new StopMatch.Missing(false)) || stop instanceof Stop.End) {
            return match;
        }
        PromptMatcher.Verdict verdict = prompts.judge(
                segment,
                match instanceof StopMatch.Found found ? found.option() : -1,
                () -> step instanceof Step.Choice choice
                        ? choices(segment).isShared(choice)
                        : patched.isShared(((Step.Question) step).place()));
        if (verdict.compareTo(mode == Mode.STRICT ? PromptMatcher.Verdict.REWORDED : PromptMatcher.Verdict.OTHER)
                >= 0) {
            return new StopMatch.Missing(false);
        } else if (verdict != PromptMatcher.Verdict.SAME && segment == index && !bridged) {
            // After a default, the lines before a choice are known to differ.
            worstOccasion = hasPassed(verdict) ? worstOccasion : verdict;
            cursor.suspect(String.format(
                    "Choice %s may now ask something else.", cursor.progress().decisions() + 1));
            if (verdict != PromptMatcher.Verdict.UNSURE && match instanceof StopMatch.Found found) {
                return new StopMatch.Found(found.option(), false);
            }
        }
        return match;
    }

    private @Nullable Input arrive(StopMatch.Found found, @Nullable Input input) {
        boolean wasBridged = bridged;
        passedOver = null;
        bridged = false;
        if (!(input instanceof Input.Selection taken)) {
            if (!found.isRecognised()
                    && !(wasBridged && segments.get(index).stop().is(cursor.step()))) {
                cursor.infer(
                        patched.isTranslated()
                                ? StepDescriptions.TRANSLATED
                                : "The saved choice, or what leads to it, has changed; it is now "
                                        + StepDescriptions.found(cursor.step()) + ".");
            }
            return input;
        }
        var selection = Input.Selection.of((Step.Choice) cursor.step(), found.option());
        boolean isSameText = selection.text().equals(taken.text());
        if (!found.isRecognised() && !(wasBridged && isSameText)) {
            cursor.infer(
                    patched.isTranslated()
                            ? StepDescriptions.TRANSLATED
                            : String.format(
                                    "At choice %s, %s was taken%s.",
                                    indexed.decisionsBefore(index) + 1,
                                    StepDescriptions.quote(selection.text()),
                                    isSameText
                                            ? ", although what surrounds it has changed"
                                            : " for " + StepDescriptions.option(taken)));
        }
        return selection;
    }

    /** Whether the player has been at this very choice, at the current stop or one of the next. */
    private boolean hasMet() {
        return stoppedAtItsChoice || firstHere(index + 1, 2).isPresent();
    }

    private boolean isAtANewPause() {
        return cursor.step() instanceof Step.Choice choice
                && isPause(choice)
                // If the recorded pause is gone, this one is for a later segment to find.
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
        return segments.get(index).stop() instanceof Stop.Menu && choices(index).wasPause(index) && !stoppedAtItsChoice;
    }

    /** The first of some segments whose stop is here or, if it is a line, among the steps of this passage. */
    private OptionalInt firstHere(int from, int most) {
        return IntStream.range(from, Math.min(segments.size(), from + most))
                .filter(segment -> segments.get(segment).stop() instanceof Stop.Line line
                        ? cursor.progress().backlog().from(firstStep).stream()
                                .anyMatch(step -> line.is(step)
                                        && patched.mayBeSamePlace(line.place(), StepDescriptions.placeOf(step)))
                        : !match(segment).equals(new StopMatch.Missing(false)))
                .findFirst();
    }

    /** Moves on to a later segment if its stop is here. */
    private boolean passOverWhatWasLeftBehind(int from) {
        int found = firstHere(from, MAX_LEFT_BEHIND).orElse(index);
        if (found == index) {
            return false;
        }
        cursor.infer(String.format(
                "%s of the save's selections, before choice %s of this game, no longer had a place.",
                indexed.decisionsFrom(index) - indexed.decisionsFrom(found),
                cursor.progress().decisions() + 1));
        index = found;
        passageStart = found;
        bridged = true;
        passedOver = null;
        host.follow(index);
        return true;
    }

    private @Nullable Input passOverRemoved(@Nullable Input input) throws DivergenceException {
        bridged = true;
        if (input == null) {
            lineFinder().goBehindTheLastLine();
            cursor.infer("The choice at which this was saved is gone.");
        }
        return input instanceof Input.HostCommand ? input : null;
    }

    private void reachLine() throws DivergenceException {
        Divergence earlier = passedOver;
        passedOver = null;
        bridged = false;
        stoppedAtItsChoice = false;
        try {
            lineFinder().goToLine(mode == Mode.CARRIED);
        } catch (DivergenceException e) {
            throw earlier == null ? e : new DivergenceException(earlier);
        }
        String place = StepDescriptions.placeOf(cursor.step());
        if (segments.get(index).stop().is(cursor.step())
                && prompts.judge(index, -1, () -> patched.isShared(place)) == PromptMatcher.Verdict.OTHER) {
            Divergence other = new Divergence.DifferentChoice(
                    cursor.progress().decisions() + 1, "the saved line", "the same line on another occasion");
            cursor.advanceToMenu(false);
            throw new DivergenceException(other);
        }
    }

    private void reachEnd(@Nullable Input input) throws DivergenceException {
        passedOver = null;
        if (input != null && cursor.step() instanceof Step.End) {
            // The game went on from there, so nothing is left unread by passing it.
            return;
        }
        boolean endsAsItDid = lineFinder().goBehindTheLastLine();
        if (!(cursor.step() instanceof Step.End)) {
            cursor.infer(
                    endsAsItDid
                            ? "The story now goes on past its old end."
                            : "The story's ending has changed; the game goes on at "
                                    + StepDescriptions.step(cursor.step()) + ".");
        } else if (!endsAsItDid) {
            cursor.infer("The story now ends differently than it did.");
        }
    }

    /** Goes on although a recorded stop is gone, if that was no decision. */
    private @Nullable Input skipGoneStop(@Nullable Input input) throws DivergenceException {
        Divergence cause = passedOver == null ? failure() : passedOver;
        if (!wasPause()) {
            throw new DivergenceException(cause);
        } else if (input instanceof Input.Selection selection) {
            String note = "The pause " + StepDescriptions.quote(selection.text()) + " is gone, and was passed over.";
            cursor.doubt(note);
            pausesPassedOver.add(note);
            passedOver = cause;
            return null;
        } else if (!choices(index).isGone(index)
                && (choices(index) instanceof LandmarkChoiceMatcher
                        || ((Stop.Menu) segments.get(index).stop()).id() != null)) {
            throw new DivergenceException(cause);
        }
        lineFinder().goBehindTheLastLine();
        cursor.infer("The pause at which this was saved is gone.");
        passedOver = null;
        return input;
    }

    private Divergence failure() {
        Segment segment = segments.get(index);
        Input input = indexed.inputAt(index);
        int number = indexed.decisionsBefore(index) + 1;
        int reached = cursor.progress().index() - firstStep;
        if (stoppedAtItsChoice
                && input instanceof Input.Selection taken
                && cursor.step() instanceof Step.Choice choice) {
            return new Divergence.MissingArm(
                    number, StepDescriptions.choice(choice.place(), choice.id()), StepDescriptions.option(taken));
        } else if (cursor.step() instanceof Step.End && indexed.decisionsFrom(index) > 0) {
            return new Divergence.StoryEnded(indexed.decisionsFrom(index));
        } else if (cursor.step() instanceof Step.End && reached < segment.steps()) {
            return new Divergence.TooFewSteps(segment.steps(), reached);
        }
        return new Divergence.DifferentChoice(
                number, StepDescriptions.expected(segment.stop(), input), StepDescriptions.found(cursor.progress()));
    }

    private LineFinder lineFinder() {
        return new LineFinder(cursor, patched, segments.subList(passageStart, index + 1), firstStep, this::isPause);
    }

    /** A variable that a patch has removed can no longer matter to the story. */
    private boolean isStillPossible(Input input) {
        if (input instanceof Input.HostCommand order && order.command() instanceof Command.SetVariable set) {
            if (variableNames == null) {
                variableNames = cursor.play().variables().keySet();
            }
            if (!variableNames.contains(set.name())) {
                cursor.infer("The game had set the variable " + set.name() + ", which is gone.");
                beginPassage(index + 1);
                return false;
            }
        }
        return true;
    }
}
