package dev.kagari.web.player;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Recovery;
import org.jspecify.annotations.Nullable;

/** How a load, a recovery or a carry ended, in the player's words. */
sealed interface LoadOutcome {
    /**
     * The game is at the saved step.
     *
     * @param difference what a patch has done to the save, if anything
     * @param skipped what is new on the way, if the save was carried past it and a recovery would let the player decide
     */
    record Landed(@Nullable String difference, @Nullable String skipped) implements LoadOutcome {}

    /** The game stands where the player must decide. */
    record Waiting(int remaining) implements LoadOutcome {}

    /** The game is as it was. */
    record Refused(String why, boolean canRecover, boolean canCarry) implements LoadOutcome {}

    static LoadOutcome of(LoadResult result, boolean canCarry) {
        if (!(result instanceof LoadResult.Loaded loaded)) {
            Divergence why = ((LoadResult.Diverged) result).divergence();
            return new Refused(why.forPlayer(), why.isRecoverable(), canCarry);
        } else if (loaded.remaining().isPresent()) {
            return new Waiting(loaded.remaining().getAsInt());
        }
        Divergence stopped = loaded.stopped();
        boolean wouldAsk = stopped != null && stopped.isRecoverable() && !(stopped instanceof Divergence.InDoubt);
        return new Landed(
                loaded.forPlayer().orElse(null),
                wouldAsk ? requireNonNull(stopped).forPlayer() : null);
    }

    static LoadOutcome of(Recovery recovery) {
        if (recovery instanceof Recovery.Arrived arrived) {
            return of(arrived.loaded(), false);
        } else if (recovery instanceof Recovery.Waiting waiting) {
            return new Waiting(waiting.remaining());
        }
        return new Refused(((Recovery.Failed) recovery).divergence().forPlayer(), false, false);
    }
}
