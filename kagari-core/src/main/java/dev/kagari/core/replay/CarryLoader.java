package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.ConversationStory;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Story;
import dev.kagari.core.engine.StoryFeatures;
import dev.kagari.core.match.WordFrequencies;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.CarryOrigin;
import dev.kagari.core.trace.ChoiceSnapshot;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.TextFingerprint;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Begins a game at a save's snapshot. That of the last choice is tried first, with the steps since replayed, because
 * the player can then go back to that choice. That of the saved line serves where the choice or those steps are gone.
 */
final class CarryLoader {
    private final Recording saved;
    private final PatchedStory patched;
    private final Story story;
    private final Host game;

    /** {@code game} answers the calls that the saved step now makes and that the save has no result for. */
    CarryLoader(Recording saved, PatchedStory patched, Host game) {
        this.saved = saved;
        this.patched = patched;
        this.game = game;
        story = patched.story();
    }

    /** Throws {@link StoryException} with a phrase that says why not. */
    StoryLoader.Arrived run() {
        var indexed = new IndexedTrace(patched.declared().applyTo(saved.trace()));
        ChoiceSnapshot bookmark = saved.bookmark();
        Snapshot line = saved.lineSnapshot();
        StoryException failure = refusal("it has no snapshot that this story can use");
        StoryLoader.Arrived fromChoice = null;
        try {
            fromChoice = bookmark == null ? null : fromChoice(indexed, bookmark);
        } catch (StoryException e) {
            failure = e;
        }
        // The saved line has the very state and backlog that were saved, which the steps before it may no longer give.
        if (line != null
                && (fromChoice == null || !fromChoice.changed().isEmpty() || lacksALineRead(fromChoice, indexed))) {
            try {
                StoryLoader.Arrived fromLine = fromLine(indexed, line);
                if (fromChoice == null) {
                    return fromLine;
                }
                boolean isAsGood =
                        fromLine.changed().size() <= fromChoice.changed().size()
                                && patched.counterparts()
                                        .of(indexed.trace().last().stop().landmark())
                                        .isPresent();
                return isAsGood ? fromLine : fromChoice;
            } catch (StoryException e) {
                failure = e;
            }
        }
        if (fromChoice == null) {
            throw failure;
        }
        return fromChoice;
    }

    /** The trace of a game that was carried before, beginning at a snapshot of this story. */
    Trace withOriginCarried(Trace trace) {
        CarryOrigin origin = trace.origin();
        if (origin == null) {
            return trace;
        }
        var indexed = new IndexedTrace(trace);
        boolean isIdle = story instanceof ConversationStory
                && indexed.segments().get(0).stop() instanceof Stop.End
                && indexed.segments().get(0).steps() == 1
                && !indexed.turns().isEmpty();
        if (isIdle) {
            Snapshot idle = ((ConversationStory) story)
                    .carryIdle(origin.snapshot(), new SnapshotMapping(patched, indexed, 0, hostAt(indexed, 0)));
            return new Trace(
                    trace.opening(),
                    new CarryOrigin(idle, origin.prologue(), origin.decisions()),
                    trace.turns(),
                    trace.last());
        } else if (!(indexed.segments().get(0).stop() instanceof Stop.Menu)
                || indexed.segments().get(0).steps() != 1) {
            throw refusal("its game was carried over an earlier patch, between two choices");
        }
        Snapshot snapshot = StoryFeatures.carry(
                story, origin.snapshot(), new SnapshotMapping(patched, indexed, 0, hostAt(indexed, 0)));
        return new Trace(
                trace.opening(),
                new CarryOrigin(snapshot, origin.prologue(), origin.decisions()),
                trace.turns(),
                trace.last());
    }

    /** Ends any conversation, and keeps the variables and the counts that can be placed. So no patch can stop it. */
    StoryLoader.Arrived runIdle() {
        var indexed = new IndexedTrace(patched.declared().applyTo(saved.trace()));
        ChoiceSnapshot bookmark = saved.bookmark();
        Snapshot latest = Stream.of(
                        saved.lineSnapshot(),
                        bookmark == null ? null : bookmark.snapshot(),
                        requireNonNull(saved.trace().origin()).snapshot())
                .filter(snapshot -> snapshot != null && snapshot.bytes().length > 0)
                .findFirst()
                .orElseThrow(() -> refusal("it has no snapshot"));
        var mapping = new SnapshotMapping(patched, indexed, 0, hostAt(indexed, 0));
        mapping.forgetWhatIsUndecided();
        Playthrough play = Playthrough.at(
                story,
                indexed.trace().opening(),
                ((ConversationStory) story).carryIdle(requireNonNull(latest), mapping),
                game);
        var notes = new ArrayList<>(mapping.notes());
        if (!indexed.turns().isEmpty()) {
            notes.add("The conversation in which the game was saved has changed too much to go on, and has ended.");
        }
        return new StoryLoader.Arrived(play, notes, List.of(), true, true, null, null);
    }

    private boolean lacksALineRead(StoryLoader.Arrived arrived, IndexedTrace indexed) {
        List<String> shown = arrived.play().progress().linesBefore(Integer.MAX_VALUE);
        List<Caption> read = indexed.trace().last().lines();
        WordFrequencies written = patched.counterparts().index().frequencies();
        return !new HashSet<>(shown)
                .containsAll(read.stream()
                        .limit(Math.max(0, read.size() - 1))
                        .map(Caption::text)
                        .filter(text -> written.has(TextFingerprint.of(text)))
                        .collect(toImmutableList()));
    }

    private StoryLoader.Arrived fromChoice(IndexedTrace indexed, ChoiceSnapshot bookmark) {
        int turn = bookmark.turn();
        var mapping = new SnapshotMapping(patched, indexed, turn, hostAt(indexed, turn));
        Snapshot snapshot = StoryFeatures.carry(story, bookmark.snapshot(), mapping);
        CarryOrigin origin = Prologue.before(indexed, turn, snapshot, bookmark.caption(), this::replayAsFarAsItFits);
        var replay =
                new PatchedReplay(patched, Prologue.after(indexed, turn, origin), PatchedReplay.Mode.CARRIED, null);
        try {
            return arrival(replay.run(), mapping, replay.cursor().inferences(), replay.cursor()::variablesAtNextMenu);
        } catch (DivergenceException e) {
            throw refusal("the story no longer leads from its last choice to the saved step");
        }
    }

    private StoryLoader.Arrived fromLine(IndexedTrace indexed, Snapshot line) {
        int last = indexed.turns().size();
        var mapping = new SnapshotMapping(patched, indexed, last, hostAt(indexed, last));
        Snapshot snapshot = StoryFeatures.carry(story, line, mapping);
        CarryOrigin origin = Prologue.before(indexed, last, snapshot, Caption.NONE, this::replayAsFarAsItFits);
        Playthrough play = Playthrough.begin(story, indexed.trace().opening(), origin, hostAt(indexed, last));
        play.advance();
        Stop stop = indexed.trace().last().stop();
        List<String> notes = stop.is(play.step())
                ? List.of()
                : List.of(
                        stop instanceof Stop.End
                                ? "The story now goes on past its old end."
                                : StepDescriptions.lineHasChanged(play.step()));
        return arrival(play, mapping, notes, Optional::empty);
    }

    /** It has the results of the segment that led to a stop. */
    private Host hostAt(IndexedTrace indexed, int segment) {
        int entered = segment;
        while (entered > 0 && indexed.segments().get(entered).steps() == 0) {
            entered--;
        }
        return new CarryHost(indexed.segments().get(entered).results(), game);
    }

    private StoryLoader.Arrived arrival(
            Playthrough play,
            SnapshotMapping mapping,
            List<String> inferences,
            Supplier<Optional<Map<String, Value>>> atNextMenu) {
        var variables = new SavedVariables(saved, patched.declared());
        var notes = new ArrayList<>(
                List.of("The game goes on from the saved state, which this version of the story may not lead to."));
        List<String> gone = variables.goneFrom(play);
        if (!gone.isEmpty()) {
            // Replay would have given a renamed variable its value again. A snapshot cannot.
            notes.add("These saved variables are no longer in the story: " + String.join(", ", gone) + ".");
        }
        notes.addAll(mapping.notes());
        notes.addAll(inferences);
        return new StoryLoader.Arrived(
                play, List.copyOf(notes), variables.changedIn(play, atNextMenu), true, true, null, null);
    }

    private Prologue.Replayed replayAsFarAsItFits(Trace trace) {
        try {
            return new PatchedReplay(patched, withOriginCarried(trace), PatchedReplay.Mode.USUAL, null)
                    .runAsFarAsItFits();
        } catch (StoryException e) {
            return new Prologue.Replayed(List.of(), 0);
        }
    }

    private static StoryException refusal(String why) {
        return new StoryException(StoryException.Kind.RUNTIME, why);
    }
}
