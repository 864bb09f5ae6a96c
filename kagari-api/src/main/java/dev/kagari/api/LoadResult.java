package dev.kagari.api;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How a load ended. Only {@link Loaded} has changed the game, and none has changed the stored save. */
public sealed interface LoadResult {
    /**
     * The game is at the saved position.
     *
     * @param inferences what the load had to infer because the story has changed, in words for the author
     * @param changed the variables whose values differ from those at the time of saving
     * @param exitHandlerLost whether the saved game had an exit handler that has not come back, so that none will run
     * @param carried whether the game goes on from a snapshot of another version of the story
     * @param stopped why replay did not arrive, if a load has carried the save
     * @param remaining present if the save was made during a recovery: how many selections {@link StoryGame#resume} has yet to replay
     * @param mayBeStale whether a synced remote has not answered since the launch, so that it may hold a newer save
     */
    record Loaded(
            Position position,
            List<String> inferences,
            List<String> changed,
            boolean exitHandlerLost,
            boolean carried,
            @Nullable Divergence stopped,
            OptionalInt remaining,
            boolean mayBeStale)
            implements LoadResult {
        /** What to tell the player if the save may be stale. */
        public static final String STALE =
                "Your other devices could not be checked in time, so one of them may have a newer save.";

        /** What to tell the player about a patch's effect on this save. Empty if it had none. */
        public Optional<String> forPlayer() {
            return PlayerWording.of(this);
        }

        public Landing landing() {
            if (carried) {
                return Landing.CARRIED;
            }
            return inferences.isEmpty() ? Landing.EXACT : Landing.APPROXIMATE;
        }
    }

    /** The save fits, but the host did not accept the load. */
    record Refused(Loaded offer) implements LoadResult {}

    /** The save is missing or unreadable, or no longer fits the story. */
    record Diverged(Divergence divergence) implements LoadResult {}

    /** How sure a load is of its position. */
    enum Landing {
        /** Every selection and the saved step were recognised. */
        EXACT,
        /** At least one of them was inferred. */
        APPROXIMATE,
        /** The game goes on from the saved state, which this version of the story may not lead to. */
        CARRIED
    }
}
