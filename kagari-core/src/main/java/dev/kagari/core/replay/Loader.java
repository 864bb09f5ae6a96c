package dev.kagari.core.replay;

import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Divergence;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Carrying;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.Bookmark;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Origin;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Trace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a save's recording into a playthrough by the cheapest way that gives the right position. */
public final class Loader {
    private final Story story;
    private final Declared declared;
    private final Set<String> hostFunctions;

    /** {@code hostFunctions} are the names of those that the game offers; none is called. */
    public Loader(Story story, Declared declared, Set<String> hostFunctions) {
        this.story = story;
        this.declared = declared;
        this.hostFunctions = hostFunctions;
    }

    /** How a load ended. */
    public sealed interface Outcome {}

    /**
     * The save fits.
     *
     * @param deterministic false if replay on the very same story did not give what was saved
     * @param moved the new names of places that are gone, as far as replay showed them
     */
    public record Arrived(
            Playthrough play,
            List<String> inferences,
            List<String> changed,
            boolean deterministic,
            boolean carried,
            Map<String, String> moved)
            implements Outcome {}

    /**
     * It does not.
     *
     * @param at where replay stopped, if it began
     * @param halt goes back to where the player can decide, if there is such a step. Call it once at most
     */
    public record Diverged(Divergence divergence, Supplier<Optional<Break>> at, Supplier<Optional<Halted>> halt)
            implements Outcome {
        static Diverged outright(Divergence divergence) {
            return new Diverged(divergence, Optional::empty, Optional::empty);
        }
    }

    /** A game that waits for the player, and the rest of its save. */
    public record Halted(Playthrough play, Remainder rest) {}

    /**
     * Replays silently, on a run of its own.
     *
     * @param trustSnapshot whether the save is our own, so that a load on the same story may start from its snapshot
     */
    public Outcome load(Recording saved, boolean trustSnapshot) {
        if (!saved.engine().equals(story.engine())) {
            return Diverged.outright(new Divergence.MissingEntry("one for the " + saved.engine() + " engine"));
        }
        boolean sameStory = saved.scriptHash().equals(story.hash());
        if (sameStory) {
            Optional<Playthrough> same = Optional.ofNullable(trustSnapshot ? saved.bookmark() : null)
                    .flatMap(bookmark -> follow(saved, bookmark))
                    .or(() -> follow(saved, null));
            if (same.isPresent()) {
                return new Arrived(same.get(), List.of(), List.of(), true, false, Map.of());
            }
        }
        Trace trace = saved.trace();
        try {
            trace = sameStory ? trace : withOriginCarried(declared.applyTo(trace));
            var replay = new PatchedReplay(story, trace, hostFunctions, declared);
            Outcome outcome = run(replay, saved, trace);
            boolean isSure =
                    outcome instanceof Arrived arrived && arrived.inferences().isEmpty();
            return isSure || sameStory
                    ? outcome
                    : translated(saved, replay.itinerary(), outcome instanceof Diverged)
                            .orElse(outcome);
        } catch (StoryException e) {
            return Diverged.outright(
                    trace.origin() != null ? new Divergence.NotCarried(e.getMessage()) : divergence(e, trace));
        }
    }

    /** Goes on with a recovery from where the player has brought the game, on a copy of it. */
    public Outcome resume(Playthrough play, Remainder rest) {
        Outcome outcome =
                run(new PatchedReplay(story, rest, play.mark().get(), hostFunctions), rest.saved(), rest.trace());
        if (rest.why() instanceof Divergence.TooFewSteps
                && outcome instanceof Diverged again
                && again.divergence() instanceof Divergence.TooFewSteps) {
            // The saved line was not behind this choice either, so it is gone, and the player has already passed its
            // place.
            List<String> notes = Stream.concat(rest.inferences().stream(), Stream.of("The saved line is gone."))
                    .toList();
            return new Arrived(play, notes, List.of(), true, false, Map.of());
        }
        return outcome;
    }

    /** Starts from the save's snapshot, and goes on from there as far as the save's last steps fit. */
    public Outcome carry(Recording saved) {
        Bookmark bookmark = saved.bookmark();
        if (bookmark == null || !saved.engine().equals(story.engine())) {
            return Diverged.outright(new Divergence.NotCarried("it has no snapshot that this story can use"));
        }
        try {
            Trace trace = declared.applyTo(saved.trace());
            Snapshot snapshot = carry(bookmark, trace);
            Origin origin = Prologue.before(bookmark, snapshot, trace, start -> replayAsFarAsItFits(start));
            Playthrough atChoice = Playthrough.begin(story, trace.opening(), origin, Echo.NOTHING);
            atChoice.advance();
            Trace rest = Prologue.after(bookmark, origin, trace);
            Stream<String> note = notesOnCarrying(saved, atChoice);
            if (run(new PatchedReplay(story, rest, hostFunctions, declared), saved, rest) instanceof Arrived arrived) {
                List<String> notes =
                        Stream.concat(note, arrived.inferences().stream()).toList();
                return new Arrived(arrived.play(), notes, arrived.changed(), true, true, Map.of());
            }
            List<String> notes = Stream.concat(
                            note,
                            Stream.of("What followed the last choice has changed, so the game is back at that choice."))
                    .toList();
            return new Arrived(atChoice, notes, changed(saved, atChoice, Optional::empty), true, true, Map.of());
        } catch (StoryException e) {
            return Diverged.outright(new Divergence.NotCarried(e.getMessage()));
        }
    }

    /** Whether {@link #carry} would succeed, at a small part of its cost. */
    public boolean canCarry(Recording saved) {
        try {
            Bookmark bookmark = saved.bookmark();
            return bookmark != null
                    && saved.engine().equals(story.engine())
                    && story.restore(carry(bookmark, declared.applyTo(saved.trace())), Echo.NOTHING)
                                    .advance()
                            instanceof Step.Choice;
        } catch (StoryException e) {
            return false;
        }
    }

    private Snapshot carry(Bookmark bookmark, Trace trace) {
        var taken = new HashMap<String, String>();
        for (Leg leg : trace.legs().first(bookmark.leg()).toList()) {
            if (leg.input() instanceof Input.Selection selection) {
                taken.put(selection.id(), selection.text());
            }
        }
        return story.carry(
                bookmark.snapshot(),
                new Carrying(declared::current, bookmark.caption().text(), taken, trace.origin() == null));
    }

    /** Replay would have given a renamed variable its value again. A snapshot cannot. */
    private Stream<String> notesOnCarrying(Recording saved, Playthrough play) {
        Set<String> now = play.variables().keySet();
        List<String> gone = saved.variables().keySet().stream()
                .filter(name -> !now.contains(declared.current(name)))
                .sorted()
                .toList();
        return Stream.concat(
                Stream.of("The game goes on from the saved state, which this version of the story may not lead to."),
                gone.isEmpty()
                        ? Stream.empty()
                        : Stream.of(
                                "These saved variables are no longer in the story: " + String.join(", ", gone) + "."));
    }

    private Outcome run(PatchedReplay replay, Recording saved, Trace trace) {
        Divergence failure;
        try {
            Playthrough play = replay.run();
            boolean sameStory = saved.scriptHash().equals(story.hash());
            return new Arrived(
                    play,
                    replay.inferences(),
                    changed(saved, play, replay::variablesAtNextMenu),
                    !sameStory,
                    trace.origin() != null && !sameStory,
                    replay.moved());
        } catch (Stopped stopped) {
            failure = stopped.divergence();
        } catch (StoryException e) {
            failure = divergence(e, trace);
        }
        Divergence why = failure;
        return new Diverged(why, () -> Optional.of(replay.breakPoint(why)), () -> replay.halt(saved, trace, why));
    }

    private Prologue.Replayed replayAsFarAsItFits(Trace trace) {
        try {
            return new PatchedReplay(story, withOriginCarried(trace), hostFunctions, declared).runAsFarAsItFits();
        } catch (StoryException e) {
            return new Prologue.Replayed(List.of(), 0);
        }
    }

    private Optional<Outcome> translated(Recording saved, Itinerary itinerary, boolean inPart) {
        return Translation.replay(story, itinerary, hostFunctions, inPart).flatMap(play -> {
            List<String> changed = changed(saved, play, Optional::empty);
            Map<String, Value> now = play.variables();
            // Words in variables are translated too. Any other difference means that more has changed than words.
            return changed.stream().allMatch(name -> now.get(name) instanceof Value.Text)
                    ? Optional.of(new Arrived(
                            play,
                            List.of(
                                    "The story's words have changed, as in a translation, so each option was taken by its position."),
                            changed,
                            true,
                            itinerary.trace().origin() != null,
                            Map.of()))
                    : Optional.empty();
        });
    }

    private Trace withOriginCarried(Trace trace) {
        Origin origin = trace.origin();
        if (origin == null) {
            return trace;
        }
        var carried = new Origin(
                story.carry(
                        origin.snapshot(),
                        new Carrying(declared::current, origin.caption().text(), Map.of(), false)),
                origin.prologue(),
                origin.decisions());
        return new Trace(trace.opening(), carried, trace.legs(), trace.last());
    }

    private Optional<Playthrough> follow(Recording saved, @Nullable Bookmark bookmark) {
        try {
            return Optional.of(Playthrough.follow(story, saved.trace(), bookmark))
                    .filter(play -> play.variables().equals(saved.variables()));
        } catch (StoryException e) {
            return Optional.empty();
        }
    }

    private static Divergence divergence(StoryException failure, Trace trace) {
        return switch (failure.kind()) {
            case MISSING_ENTRY ->
                new Divergence.MissingEntry(requireNonNullElse(trace.opening().entry(), "its beginning"));
            case ARGUMENTS -> new Divergence.Arguments(failure.getMessage());
            case INVALID, RUNTIME -> new Divergence.RuntimeError(failure.getMessage());
        };
    }

    private List<String> changed(
            Recording recording, Playthrough play, Supplier<Optional<Map<String, Value>>> atNextMenu) {
        var saved = new HashMap<String, Value>();
        recording.variables().forEach((name, value) -> saved.put(declared.current(name), value));
        var names = new TreeSet<String>();
        play.variables().forEach((name, now) -> {
            if (!isSame(saved.getOrDefault(name, now), now)) {
                names.add(name);
            }
        });
        if (!names.isEmpty()) {
            // ink runs on from a passage's last line to its choice. A line added after that one only delays the rest.
            atNextMenu
                    .get()
                    .ifPresent(later -> names.removeIf(name -> Objects.equals(saved.get(name), later.get(name))));
        }
        return List.copyOf(names);
    }

    private boolean isSame(Value saved, Value now) {
        if (saved instanceof Value.Items before
                && now instanceof Value.Items after
                && before.values().size() == after.values().size()) {
            return IntStream.range(0, after.values().size())
                    .allMatch(i -> isSame(before.values().get(i), after.values().get(i)));
        }
        return saved.equals(now)
                || (saved instanceof Value.Text name
                        && Value.of(declared.current(name.value())).equals(now));
    }
}
