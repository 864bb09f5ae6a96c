package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.kagari.api.CallResult;
import dev.kagari.api.Screen;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.ConversationRun;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.OutlinedRun;
import dev.kagari.api.story.Renders;
import dev.kagari.api.story.RestorableRun;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.api.story.StreamedRun;
import dev.kagari.api.story.landmarks.LandmarkedRun;
import dev.kagari.api.story.landmarks.LandmarkedStory;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.match.SiteLandmarks;
import dev.kagari.core.match.StoryIndex;
import dev.kagari.core.match.StoryRelation;
import dev.kagari.core.replay.Checkpoints.Checkpoint;
import dev.kagari.core.storage.Log;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.CarryOrigin;
import dev.kagari.core.trace.ChoiceSnapshot;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Interner;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.PlaceFingerprint;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.StoryFingerprint;
import dev.kagari.core.trace.Trace;
import dev.kagari.core.trace.Turn;
import dev.kagari.core.util.Lazy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A story's run together with the trace that led to it. Not thread-safe. Once a method has thrown, the run is spoilt,
 * and all that is left to do is to make another from this one.
 */
public final class Playthrough {
    private static final int STEPS_BETWEEN_CHECKPOINTS = 512;
    private static final int LONG_GAME_STEPS = 10_000;
    private static final CallResult NO_RESULT = new CallResult(Value.NULL, "");

    private final Story story;
    private final Opening opening;
    private final @Nullable CarryOrigin origin;
    private final Checkpoints checkpoints;
    private final RecordingHost recorder;
    private final Run run;
    private final Interner shared = new Interner();
    private Progress progress;
    private @Nullable ChoiceSnapshot bookmark;
    private int bookmarked = -1;

    private Playthrough(
            Story story,
            Opening opening,
            @Nullable CarryOrigin origin,
            Checkpoints checkpoints,
            RecordingHost recorder,
            Run run,
            Progress progress) {
        this.story = story;
        this.opening = opening;
        this.origin = origin;
        this.checkpoints = checkpoints;
        this.recorder = recorder;
        this.run = run;
        this.progress = progress;
    }

    /** Makes a new game, with a seed in place of the start's, that stands before its first step. */
    public static Playthrough begin(Story story, Start start, long seed, Host host) {
        var opening = new Opening(seed, start.entry(), start.arguments(), start.variables(), Map.of());
        return begin(story, story.resolve(opening), null, host);
    }

    static Playthrough begin(Story story, Opening opening, @Nullable CarryOrigin origin, Host host) {
        var recorder = new RecordingHost(host);
        Run run = origin == null
                ? story.start(opening, recorder)
                : StoryFeatures.restore(story, origin.snapshot(), recorder);
        return new Playthrough(story, opening, origin, new Checkpoints(), recorder, run, Progress.START);
    }

    /** Follows a trace of this very story, from a bookmark if there is one, and checks each stop on the way. */
    static Playthrough follow(Story story, Trace trace, @Nullable ChoiceSnapshot bookmark) {
        Playthrough play;
        if (bookmark == null) {
            play = begin(story, trace.opening(), trace.origin(), ExactReplayHost.NOTHING);
        } else {
            play = restore(
                    story,
                    trace.opening(),
                    trace.origin(),
                    new Checkpoints(),
                    bookmark.snapshot(),
                    step -> Progress.atBookmark(trace, bookmark, step));
            play.checkpoints.add(new Checkpoint(play.progress, bookmark.snapshot()));
        }
        play.replayTo(
                trace.turns(), ExternalInputs.on(trace.last()), trace.last().at());
        play.expect(trace.last().stop());
        return play;
    }

    /** Leaves the current step for good. The result stands at the end of a new, empty trace, and keeps only the state. */
    public Playthrough finished() {
        Snapshot idle = ((ConversationRun) run).finish();
        if (idle.bytes().length == 0) {
            throw new StoryException(
                    StoryException.Kind.RUNTIME,
                    "The story's state cannot be written down, so it could not be loaded. Look for a number that is infinite or NaN, or a text with control characters.");
        }
        return at(story, opening, idle, ExactReplayHost.NOTHING);
    }

    /** A game with no past, at the step of a snapshot. */
    static Playthrough at(Story story, Opening opening, Snapshot snapshot, Host host) {
        Playthrough play = begin(story, opening, new CarryOrigin(snapshot, List.of(), 0), host);
        play.advance();
        return play;
    }

    /** Sends the story's calls and effects to another host from now on. */
    public void attach(Host host) {
        recorder.attach(host);
    }

    public Step step() {
        return progress.step();
    }

    /** The current step's index in the backlog. */
    public int index() {
        return progress.index();
    }

    /** The number of selections and answers given. */
    public int decisions() {
        return progress.decisions();
    }

    public Caption caption() {
        return origin != null && progress.caption().equals(Caption.NONE) ? origin.caption() : progress.caption();
    }

    /** Null unless the game was carried. */
    public @Nullable CarryOrigin origin() {
        return origin;
    }

    public Map<String, Value> variables() {
        return run.variables();
    }

    public Screen screen() {
        return run.screen();
    }

    public Screen screen(Renders renders) {
        return run instanceof OutlinedRun outlined ? outlined.screen(renders) : run.screen();
    }

    public List<Integer> sites() {
        return run instanceof OutlinedRun outlined ? outlined.sites() : List.of();
    }

    public long seed() {
        return opening.seed();
    }

    /** Enters the next step. */
    public void advance() {
        Step step = run.advance();
        progress = progress.entering(isLong() ? shared.of(step) : step, recorder.inputs);
        if (index() - checkpoints.newestIndex() > STEPS_BETWEEN_CHECKPOINTS) {
            checkpoint();
        }
    }

    /** Gives the story an input. If it is one that moves, {@link #advance} comes next. */
    public CallResult give(Input input) {
        // An option's own ID is that of its landmark, unless the author gave it one.
        Segment segment =
                input instanceof Input.Selection taken && !taken.stable() ? progress.segment() : segmentWithLandmarks();
        if (isLong() && step() instanceof Step.Choice) {
            Stop stop = input instanceof Input.Selection taken && !taken.stable() && segment.steps() > 0
                    ? shared.stopFor(step(), segment.stop())
                    : segment.stop();
            return give(new Turn(segment.endingAt(stop), shared.of(input)));
        }
        return give(new Turn(segment, input));
    }

    /** Every step so far; empty if this playthrough began at a snapshot, or has forgotten some. */
    public Optional<List<Step>> backlog() {
        return hasBacklog() ? Optional.of(progress.backlog().toList()) : Optional.empty();
    }

    /** Frees the older steps of a very long game, which a replay can bring back. Call it just after an input. */
    public void forgetOldSteps() {
        if (progress.backlog().size() > 2 * LONG_GAME_STEPS && progress.stepsOnSegment() < LONG_GAME_STEPS / 2) {
            progress = progress.keeping(LONG_GAME_STEPS);
            checkpoints.forgetSteps();
        }
    }

    public boolean hasBacklog() {
        return progress.backlog().size() > index();
    }

    /** What the player chose or answered, by the index of the step. */
    public Map<Integer, String> replies() {
        return repliesFrom(0);
    }

    public Map<Integer, String> repliesFrom(int index) {
        var replies = new HashMap<Integer, String>();
        for (PersistentList<Turn> turns = progress.turns();
                !turns.isEmpty() && turns.last().segment().at() >= index;
                turns = turns.withoutLast()) {
            Turn turn = turns.last();
            if (turn.input() instanceof Input.Selection selection) {
                replies.put(turn.segment().at(), selection.text());
            } else if (turn.input() instanceof Input.Answer answer) {
                replies.put(turn.segment().at(), answer.text());
            }
        }
        return replies;
    }

    /** Another playthrough at this step that has been through all the steps before it. Throws if they lead elsewhere. */
    public Playthrough replayedFromStart() {
        Playthrough again = rebuild(new Checkpoints(), progress.turns(), progress.inputs(), index());
        again.expect(progress.segment().stop());
        if (!again.variables().equals(variables())) {
            throw ExactReplayHost.notDeterministic();
        }
        return again;
    }

    /** Whether a step is past the snapshot that this playthrough began at. */
    public boolean canReturnTo(int index) {
        return index > index() - progress.backlog().size() || checkpoints.hasOneAtOrBefore(index);
    }

    /** Another playthrough at an earlier step or this one, with the commands given there that did not leave it. */
    public Playthrough rewoundTo(int index) {
        PersistentList<Turn> turns = progress.turns();
        ExternalInputs inputs = progress.inputs();
        while (!turns.isEmpty() && leaves(turns.last(), index)) {
            inputs = ExternalInputs.on(turns.last().segment());
            turns = turns.withoutLast();
        }
        return rebuild(checkpoints.upTo(index), turns, inputs, index);
    }

    /** Shows a visitor another playthrough at each step from an earlier one to this. The visitor must not move it. */
    public void revisit(int from, Consumer<Playthrough> visitor) {
        Playthrough again = rewoundTo(from);
        visitor.accept(again);
        again.replayTo(progress.turns(), progress.inputs(), index(), visitor);
    }

    /** Marks this moment. The result makes a playthrough that stands here, whatever becomes of this one. */
    public Supplier<Playthrough> mark() {
        Progress then = progress;
        return () -> rebuild(checkpoints.upTo(then.index()), then.turns(), then.inputs(), then.index());
    }

    /** All that a save holds of the story. It shares the trace, and costs at most one snapshot in ordinary play. */
    public Recording record(@Nullable String storyId) {
        Segment last = segmentWithLandmarks();
        ChoiceSnapshot from = bookmark();
        Snapshot line = run instanceof LandmarkedRun landmarked
                ? landmarked.lineSnapshot().orElse(null)
                : null;
        List<Snapshot> snapshots = Stream.of(
                        from != null ? from.snapshot() : origin != null ? origin.snapshot() : null, line)
                .filter(Objects::nonNull)
                .collect(toImmutableList());
        Story own = story;
        var print = new StoryFingerprint(
                requireNonNullElse(storyId, own.name()),
                storyId != null,
                () -> StoryRelation.sampleOf(own),
                new Lazy<>(() -> StoryIndex.of(own)
                        .describe(
                                snapshots.stream()
                                        .flatMap(state -> own instanceof LandmarkedStory landmarked
                                                ? landmarked.placesIn(state).stream()
                                                : Stream.<String>empty())
                                        .collect(toSet()),
                                centreOf(last.stop(), own))));
        return record(print, last, from, line);
    }

    /** The same for a replay from the start. Having no snapshot, it does not keep the story in memory. */
    public Recording recordTraceOnly() {
        List<PlaceFingerprint> places = StoryIndex.of(story).all();
        return record(
                new StoryFingerprint(story.name(), false, Optional::empty, () -> places),
                segmentWithLandmarks(),
                null,
                null);
    }

    /** The landmark whose neighbours must stand in for it if it goes: the saved line, or a menu with one option. */
    private static String centreOf(Stop stop, Story story) {
        return stop instanceof Stop.Menu menu && menu.landmarks().size() == 1
                ? StoryIndex.of(story)
                        .menuOf(menu.landmarks().get(0))
                        .map(LandmarkFingerprint::id)
                        .orElse("")
                : stop.landmark();
    }

    private Recording record(
            StoryFingerprint print, Segment last, @Nullable ChoiceSnapshot from, @Nullable Snapshot line) {
        var trace = new Trace(
                opening.withStreams(run instanceof StreamedRun streamed ? streamed.streams() : Map.of()),
                origin,
                progress.turns(),
                last);
        return new Recording(story.engine(), story.hash(), print, trace, from, line, run.variables());
    }

    /** The ID of the landmark of each option on offer, if the story has landmarks. */
    List<String> optionLandmarks() {
        return run instanceof LandmarkedRun landmarked ? landmarked.optionLandmarks() : List.of();
    }

    /** That of the current line or, at the end, of the last; or the empty text. */
    public String lineLandmark() {
        return (run instanceof LandmarkedRun landmarked ? landmarked.lineLandmark() : Optional.<String>empty())
                .or(() -> step() instanceof Step.Line
                        ? sites().stream().findFirst().map(SiteLandmarks::idOf)
                        : Optional.empty())
                .orElse("");
    }

    private Segment segmentWithLandmarks() {
        Segment segment = progress.segment();
        if (segment.steps() == 0) {
            return segment;
        } else if (segment.stop() instanceof Stop.Menu menu) {
            return segment.endingAt(new Stop.Menu(menu.place(), menu.id(), menu.options(), optionLandmarks()));
        } else if (segment.stop() instanceof Stop.Line line) {
            return segment.endingAt(new Stop.Line(
                    line.place(), line.speaker(), line.text(), line.occurrence(), line.repeats(), lineLandmark()));
        }
        return segment.stop() instanceof Stop.End end
                ? segment.endingAt(new Stop.End(end.lastPlace(), lineLandmark()))
                : segment;
    }

    Progress progress() {
        return progress;
    }

    /** Snapshots the current step, if the engine can, so that coming back to it is cheap. */
    public void checkpoint() {
        if (checkpoints.newestIndex() < index() && run instanceof RestorableRun restorable) {
            restorable.snapshot().ifPresent(snapshot -> checkpoints.add(new Checkpoint(progress, snapshot)));
        }
    }

    private @Nullable ChoiceSnapshot bookmark() {
        int menu = progress.lastMenu();
        if (menu != bookmarked) {
            if (menu == index()) {
                checkpoint();
            }
            Checkpoints known = checkpoints.upTo(menu);
            if (known.newestIndex() != menu && menu != index()) {
                // A load or a rewind went past that choice without stopping.
                Playthrough there = rewoundTo(menu);
                there.checkpoint();
                known = there.checkpoints;
            }
            bookmark = known.newest()
                    .filter(found -> found.index() == menu)
                    .map(found -> new ChoiceSnapshot(
                            found.progress().turns().size(), found.progress().caption(), found.snapshot()))
                    .orElse(null);
            bookmarked = menu;
        }
        return bookmark;
    }

    /** Whether sharing equal parts of the trace is worth the time that it takes to find them. */
    private boolean isLong() {
        return index() > LONG_GAME_STEPS;
    }

    private static boolean leaves(Turn turn, int index) {
        int at = turn.segment().at();
        return at > index || (at == index && turn.input().moves());
    }

    private Playthrough rebuild(Checkpoints usable, PersistentList<Turn> turns, ExternalInputs inputs, int index) {
        Optional<Checkpoint> nearest = usable.newest();
        if (nearest.isPresent()) {
            Checkpoint from = nearest.get();
            try {
                Playthrough play = restore(story, opening, origin, usable, from.snapshot(), step -> from.progress());
                play.replayTo(turns, inputs, index);
                return play;
            } catch (StoryException e) {
                Log.debug("Replaying in place of a snapshot", e);
            }
        }
        Playthrough play = begin(story, opening, origin, ExactReplayHost.NOTHING);
        play.replayTo(turns, inputs, index);
        return play;
    }

    private static Playthrough restore(
            Story story,
            Opening opening,
            @Nullable CarryOrigin origin,
            Checkpoints checkpoints,
            Snapshot snapshot,
            Function<Step, Progress> at) {
        var recorder = new RecordingHost(ExactReplayHost.NOTHING);
        Run run = StoryFeatures.restore(story, snapshot, recorder);
        Progress progress = at.apply(run.advance());
        recorder.inputs = progress.inputs();
        return new Playthrough(story, opening, origin, checkpoints, recorder, run, progress);
    }

    private void replayTo(PersistentList<Turn> turns, ExternalInputs last, int index) {
        replayTo(turns, last, index, passing -> {});
    }

    /** Takes the turns not yet taken, and then goes on to a step, with what was heard on that last stretch. */
    private void replayTo(
            PersistentList<Turn> turns, ExternalInputs last, int index, Consumer<Playthrough> atEachStep) {
        Supplier<ExternalInputs> inputs = () -> recorder.inputs;
        List<Turn> ahead = turns.from(progress.turns().size());
        for (int i = 0; i <= ahead.size(); i++) {
            Segment segment = i < ahead.size() ? ahead.get(i).segment() : null;
            attach(
                    segment == null
                            ? new ExactReplayHost(last.resultList(), last.drawList(), inputs)
                            : new ExactReplayHost(segment.results(), segment.draws(), inputs));
            if (i > 0) {
                giveAgain(ahead.get(i - 1));
            }
            int stop = segment == null ? index : segment.at();
            while (progress.between() || (index() < stop && step() instanceof Step.Line)) {
                advance();
                atEachStep.accept(this);
            }
            if (index() != stop) {
                throw ExactReplayHost.notDeterministic();
            }
            if (segment != null) {
                expect(segment.stop());
            }
        }
        attach(ExactReplayHost.NOTHING);
    }

    private void giveAgain(Turn turn) {
        try {
            give(turn);
        } catch (IllegalArgumentException e) {
            throw ExactReplayHost.notDeterministic();
        }
    }

    private void expect(Stop stop) {
        if (!stop.is(step())) {
            throw ExactReplayHost.notDeterministic();
        }
    }

    private CallResult give(Turn turn) {
        recorder.inputs = ExternalInputs.NOTHING;
        CallResult result = NO_RESULT;
        if (turn.input() instanceof Input.Selection selection) {
            run.choose(selection.index());
        } else if (turn.input() instanceof Input.Answer answer) {
            run.answer(answer.text());
        } else if (turn.input() instanceof Input.HostCommand order) {
            result = run.perform(order.command());
        }
        progress = progress.after(turn, recorder.inputs);
        return result;
    }
}
