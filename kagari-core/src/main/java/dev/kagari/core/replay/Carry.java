package dev.kagari.core.replay;

import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Story;
import dev.kagari.core.match.Rarity;
import dev.kagari.core.trace.Bookmark;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.Origin;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Begins a game at a save's snapshot. That of the last choice is tried first, with the steps since replayed, because
 * the player can then go back to that choice. That of the saved line serves where the choice or those steps are gone.
 */
final class Carry {
    private final Recording saved;
    private final PatchedStory patched;
    private final Story story;
    private final Host game;

    /** {@code game} answers the calls that the saved step now makes and that the save has no result for. */
    Carry(Recording saved, PatchedStory patched, Host game) {
        this.saved = saved;
        this.patched = patched;
        this.game = game;
        story = patched.story();
    }

    /** Throws {@link StoryException} with a phrase that says why not. */
    Loader.Arrived run() {
        var itinerary = new Itinerary(patched.declared().applyTo(saved.trace()));
        Bookmark bookmark = saved.bookmark();
        Snapshot line = saved.lineSnapshot();
        StoryException failure = refusal("it has no snapshot that this story can use");
        Loader.Arrived fromChoice = null;
        try {
            fromChoice = bookmark == null ? null : fromChoice(itinerary, bookmark);
        } catch (StoryException e) {
            failure = e;
        }
        // The saved line has the very state and backlog that were saved, which the steps before it may no longer give.
        if (line != null
                && (fromChoice == null || !fromChoice.changed().isEmpty() || lacksALineRead(fromChoice, itinerary))) {
            try {
                Loader.Arrived fromLine = fromLine(itinerary, line);
                if (fromChoice == null) {
                    return fromLine;
                }
                boolean isAsGood =
                        fromLine.changed().size() <= fromChoice.changed().size()
                                && patched.counterparts()
                                        .of(itinerary.trace().last().stop().landmark())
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
        Origin origin = trace.origin();
        if (origin == null) {
            return trace;
        }
        var itinerary = new Itinerary(trace);
        if (!(itinerary.routes().get(0).stop() instanceof Stop.Menu)
                || itinerary.routes().get(0).steps() != 1) {
            throw refusal("its game was carried over an earlier patch, between two choices");
        }
        Snapshot snapshot =
                story.carry(origin.snapshot(), new Renumbering(patched, itinerary, 0, hostAt(itinerary, 0)));
        return new Trace(
                trace.opening(),
                new Origin(snapshot, origin.prologue(), origin.decisions()),
                trace.legs(),
                trace.last());
    }

    private boolean lacksALineRead(Loader.Arrived arrived, Itinerary itinerary) {
        List<String> shown = arrived.play().progress().linesBefore(Integer.MAX_VALUE);
        List<Caption> read = itinerary.trace().last().lines();
        Rarity written = patched.counterparts().index().rarity();
        return !new HashSet<>(shown)
                .containsAll(read.stream()
                        .limit(Math.max(0, read.size() - 1))
                        .map(Caption::text)
                        .filter(text -> written.has(Print.of(text)))
                        .toList());
    }

    private Loader.Arrived fromChoice(Itinerary itinerary, Bookmark bookmark) {
        int leg = bookmark.leg();
        var renumbering = new Renumbering(patched, itinerary, leg, hostAt(itinerary, leg));
        Snapshot snapshot = story.carry(bookmark.snapshot(), renumbering);
        Origin origin = Prologue.before(itinerary, leg, snapshot, bookmark.caption(), this::replayAsFarAsItFits);
        var replay =
                new PatchedReplay(patched, Prologue.after(itinerary, leg, origin), PatchedReplay.Mode.CARRIED, null);
        try {
            return arrival(
                    replay.run(), renumbering, replay.walker().inferences(), replay.walker()::variablesAtNextMenu);
        } catch (Stopped e) {
            throw refusal("the story no longer leads from its last choice to the saved step");
        }
    }

    private Loader.Arrived fromLine(Itinerary itinerary, Snapshot line) {
        int last = itinerary.legs().size();
        var renumbering = new Renumbering(patched, itinerary, last, hostAt(itinerary, last));
        Snapshot snapshot = story.carry(line, renumbering);
        Origin origin = Prologue.before(itinerary, last, snapshot, Caption.NONE, this::replayAsFarAsItFits);
        Playthrough play = Playthrough.begin(story, itinerary.trace().opening(), origin, hostAt(itinerary, last));
        play.advance();
        Stop stop = itinerary.trace().last().stop();
        List<String> notes = stop.is(play.step())
                ? List.of()
                : List.of(
                        stop instanceof Stop.End
                                ? "The story now goes on past its old end."
                                : Wording.lineHasChanged(play.step()));
        return arrival(play, renumbering, notes, Optional::empty);
    }

    /** It has the results of the route that led to a stop. */
    private Host hostAt(Itinerary itinerary, int route) {
        int entered = route;
        while (entered > 0 && itinerary.routes().get(entered).steps() == 0) {
            entered--;
        }
        return new LatestResults(itinerary.routes().get(entered).results(), game);
    }

    private Loader.Arrived arrival(
            Playthrough play,
            Renumbering renumbering,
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
        notes.addAll(renumbering.notes());
        notes.addAll(inferences);
        return new Loader.Arrived(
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
