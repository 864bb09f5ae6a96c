package dev.kagari.web.player;

import dev.kagari.api.Divergence;
import dev.kagari.api.LoadResult;
import dev.kagari.api.Recovery;
import java.util.List;
import java.util.Locale;

/** How a load, a recovery or a carry ended, for the page. {@code kind} tells the page which this is. */
sealed interface LoadOutcome {
    /** The game is at the saved step. Its kind is the landing. */
    record Landed(String kind, List<String> inferences, List<String> changed) implements LoadOutcome {}

    /** The game stands where the player must decide. */
    record Waiting(String kind, int remaining, String why) implements LoadOutcome {}

    /** The game is as it was. */
    record Refused(String kind, String why, boolean canRecover, boolean canCarry) implements LoadOutcome {}

    static LoadOutcome of(LoadResult result, boolean canCarry) {
        if (result instanceof LoadResult.Loaded loaded) {
            if (loaded.remaining().isPresent()) {
                return new Waiting(
                        "waiting",
                        loaded.remaining().getAsInt(),
                        "This save was made while an older one was being recovered.");
            }
            return new Landed(loaded.landing().name().toLowerCase(Locale.ROOT), loaded.inferences(), loaded.changed());
        }
        Divergence why = ((LoadResult.Diverged) result).divergence();
        boolean isASoundSave = !(why instanceof Divergence.Unreadable
                || why instanceof Divergence.EmptySlot
                || why instanceof Divergence.OtherStory);
        return new Refused(
                "refused", why.describe(), isASoundSave && !(why instanceof Divergence.NotCarried), canCarry);
    }

    static LoadOutcome of(Recovery recovery) {
        if (recovery instanceof Recovery.Arrived arrived) {
            return of(arrived.loaded(), false);
        } else if (recovery instanceof Recovery.Waiting waiting) {
            return new Waiting("waiting", waiting.remaining(), waiting.why().describe());
        }
        return new Refused("refused", ((Recovery.Failed) recovery).divergence().describe(), false, false);
    }
}
