package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.kagari.api.Divergence;
import dev.kagari.api.Migrations;
import dev.kagari.api.Start;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Story;
import dev.kagari.core.match.Counterparts;
import dev.kagari.core.match.StoryRelation;
import dev.kagari.core.trace.ChoiceSnapshot;
import dev.kagari.core.trace.LandmarkFingerprint;
import dev.kagari.core.trace.PendingRecovery;
import dev.kagari.core.trace.Recording;
import dev.kagari.core.trace.Trace;
import dev.kagari.core.util.Lazy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns one save into a playthrough of one story, by the first of these that gives the player's own game: the
 * snapshot, a replay, or carrying.
 */
public final class StoryLoader {
    private final Recording saved;
    private final Story story;
    private final AppliedMigrations declared;
    private final LiveHost game;
    private final boolean sameStory;
    private final Supplier<StoryRelation> relation;
    private final Supplier<PatchedStory> patched;

    /** {@code start} gives the story's ID, the migrations and the game's functions. */
    public StoryLoader(Recording saved, List<String> reusedNames, Story story, Start start) {
        this.saved = saved;
        this.story = story;
        sameStory = saved.scriptHash().equals(story.hash());
        declared = AppliedMigrations.of(sameStory ? Migrations.NONE : start.migrations(), story, reusedNames);
        game = new LiveHost(start.functions());
        relation = new Lazy<>(() -> StoryRelation.of(saved, story, start.storyId(), start.migrations()::current));
        patched = new Lazy<>(() -> {
            var counterparts = new Counterparts(
                    saved, story, declared::current, relation.get().isTranslation());
            Set<String> wasShared = saved.story().sample().get().stream()
                    .flatMap(sample -> sample.shared().stream())
                    .map(place -> counterparts
                            .of(place)
                            .map(LandmarkFingerprint::id)
                            .orElseGet(() -> declared.current(place)))
                    .collect(toSet());
            return new PatchedStory(
                    story,
                    declared,
                    counterparts,
                    relation.get(),
                    wasShared,
                    start.functions().keySet());
        });
    }

    /** How a load ended. */
    public sealed interface Outcome {}

    /**
     * The save fits.
     *
     * @param deterministic false if replay on the very same story did not give what was saved
     * @param stopped why replay did not arrive, if the save was carried for that reason
     * @param doubt why carrying would be safer than this replay, if it would
     */
    public record Arrived(
            Playthrough play,
            List<String> inferences,
            List<String> changed,
            boolean deterministic,
            boolean carried,
            @Nullable Diverged stopped,
            @Nullable String doubt)
            implements Outcome {}

    /**
     * It does not.
     *
     * @param at where replay stopped, if it began
     * @param halt goes back to where the player can decide, if there is such a step. Call it once at most
     */
    public record Diverged(
            Divergence divergence, Supplier<Optional<DivergencePoint>> at, Supplier<Optional<Halted>> halt)
            implements Outcome {
        static Diverged outright(Divergence divergence) {
            return new Diverged(divergence, Optional::empty, Optional::empty);
        }
    }

    /** A game that waits for the player, and the rest of its save. */
    public record Halted(Playthrough play, PendingRecovery rest, Divergence why) {}

    /**
     * Replays, and carries if that stops or is in doubt.
     *
     * @param trustSnapshot whether the save is our own, so that a load on the same story may start from its snapshot
     */
    public Outcome load(boolean trustSnapshot) {
        Outcome replayed = replay(trustSnapshot);
        Diverged stopped;
        if (replayed instanceof Arrived arrived) {
            if (arrived.doubt() == null) {
                return replayed;
            }
            stopped = Diverged.outright(new Divergence.InDoubt(arrived.doubt()));
        } else {
            stopped = (Diverged) replayed;
        }
        return carry() instanceof Arrived carried
                ? new Arrived(carried.play(), carried.inferences(), carried.changed(), true, true, stopped, null)
                : replayed;
    }

    /** For a dialogue: goes on with its conversation if it can, and otherwise ends that. One that is over is not replayed. */
    public Outcome loadConversation() {
        if (sameStory || !saved.trace().turns().isEmpty()) {
            Outcome outcome = load(true);
            if (outcome instanceof Arrived) {
                return outcome;
            }
        }
        try {
            return relation.get() == StoryRelation.UNRELATED
                    ? ofAnotherStory()
                    : new CarryLoader(saved, patched.get(), game).runIdle();
        } catch (StoryException e) {
            return Diverged.outright(new Divergence.NotCarried(e.getMessage()));
        }
    }

    /** Replays silently, on a run of its own. */
    public Outcome replay(boolean trustSnapshot) {
        return replay(trustSnapshot, null);
    }

    /** The same, except that the game answers the calls that the save has no result for. */
    public Outcome recover(boolean trustSnapshot) {
        return replay(trustSnapshot, game);
    }

    /** Goes on with a recovery of this save from where the player has brought the game, on a copy of it. */
    public Outcome resume(Playthrough play, PendingRecovery rest) {
        Trace trace = declared.applyTo(saved.trace());
        Outcome outcome =
                run(new PatchedReplay(patched.get(), trace, rest, play.mark().get(), game), trace);
        if (rest.seeksLine()
                && outcome instanceof Diverged again
                && again.divergence() instanceof Divergence.TooFewSteps) {
            // The saved line was not behind this choice either, so it is gone, and the player has passed its place.
            List<String> notes = Stream.concat(rest.inferences().stream(), Stream.of("The saved line is gone."))
                    .collect(toImmutableList());
            return new Arrived(play, notes, List.of(), true, false, null, null);
        }
        return outcome;
    }

    /** Starts from the save's snapshot, and goes on from there to the saved step. */
    public Outcome carry() {
        if (ForeignState.isIn(saved)) {
            return ForeignState.adopt(saved, story, declared, game);
        } else if (relation.get() == StoryRelation.UNRELATED) {
            return ofAnotherStory();
        }
        try {
            return new CarryLoader(saved, patched.get(), game).run();
        } catch (StoryException e) {
            return Diverged.outright(new Divergence.NotCarried(e.getMessage()));
        }
    }

    /** Today's names of the save's places that the patch has renamed. */
    public Map<String, String> movedPlaces() {
        return sameStory || relation.get() == StoryRelation.UNRELATED
                ? Map.of()
                : patched.get().counterparts().movedPlaces();
    }

    private Outcome replay(boolean trustSnapshot, @Nullable Host live) {
        if (ForeignState.isIn(saved)) {
            return carry();
        } else if (relation.get() == StoryRelation.UNRELATED) {
            return ofAnotherStory();
        }
        if (sameStory) {
            Optional<Playthrough> same = Optional.ofNullable(trustSnapshot ? saved.bookmark() : null)
                    .flatMap(this::follow)
                    .or(() -> follow(null));
            if (same.isPresent()) {
                return new Arrived(same.get(), List.of(), List.of(), true, false, null, null);
            }
        }
        Trace trace = declared.applyTo(saved.trace());
        try {
            trace = sameStory ? trace : new CarryLoader(saved, patched.get(), game).withOriginCarried(trace);
            var replay = new PatchedReplay(patched.get(), trace, PatchedReplay.Mode.USUAL, live);
            Outcome outcome = run(replay, trace);
            boolean mayHaveMoved = outcome instanceof Arrived arrived
                    ? (arrived.doubt() != null && replay.hasPassed(PromptMatcher.Verdict.SUSPECT))
                    : (live != null && replay.hasBeenLenient());
            if (mayHaveMoved) {
                return run(new PatchedReplay(patched.get(), trace, PatchedReplay.Mode.STRICT, live), trace);
            }
            return sameStory
                            && trustSnapshot
                            && outcome instanceof Arrived arrived
                            && !arrived.changed().isEmpty()
                    ? withDoubt(arrived, "The story no longer plays as it did when this was saved.")
                    : outcome;
        } catch (StoryException e) {
            return Diverged.outright(
                    trace.origin() != null ? new Divergence.NotCarried(e.getMessage()) : divergence(e, trace));
        }
    }

    private Outcome run(PatchedReplay replay, Trace trace) {
        Divergence failure;
        try {
            Playthrough play = replay.run();
            ReplayCursor cursor = replay.cursor();
            var variables = new SavedVariables(saved, declared);
            List<String> changed = variables.changedIn(play, cursor::variablesAtNextMenu);
            // Words in variables are translated with the rest.
            Map<String, Value> now = play.variables();
            boolean differs = !changed.stream()
                            .allMatch(name -> patched.get().isTranslated() && now.get(name) instanceof Value.Text)
                    || !variables.goneFrom(play).isEmpty();
            boolean carried = trace.origin() != null && !sameStory;
            return new Arrived(
                    play,
                    cursor.inferences(),
                    changed,
                    !sameStory,
                    carried,
                    carried
                            ? Diverged.outright(new Divergence.InDoubt("Its game was carried over an earlier patch."))
                            : null,
                    differs ? cursor.doubt().orElse(null) : null);
        } catch (DivergenceException stopped) {
            failure = stopped.divergence();
        } catch (StoryException e) {
            failure = divergence(e, trace);
        }
        Divergence why = failure;
        return new Diverged(why, () -> Optional.of(replay.breakPoint(why)), () -> replay.halt(saved, why));
    }

    private static Arrived withDoubt(Arrived arrived, String doubt) {
        return new Arrived(
                arrived.play(), arrived.inferences(), arrived.changed(), arrived.deterministic(), false, null, doubt);
    }

    private Diverged ofAnotherStory() {
        return Diverged.outright(new Divergence.OtherStory(saved.story().name()));
    }

    private Optional<Playthrough> follow(@Nullable ChoiceSnapshot bookmark) {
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
}
