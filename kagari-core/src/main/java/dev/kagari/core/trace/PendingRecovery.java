package dev.kagari.core.trace;

import java.util.List;

/**
 * What a recovery has yet to replay. The recovering game's saves hold it.
 *
 * @param saved the save that is being recovered
 * @param reusedNames that save's old names of the migrations which its story used for something else
 * @param from the first segment that may still fit
 * @param selections how many selections and answers have not been used
 * @param decidedAt how many the game had behind it when it stopped
 * @param seeksLine whether it stopped because the saved line was not found
 */
public record PendingRecovery(
        Recording saved,
        List<String> reusedNames,
        int from,
        int selections,
        int decidedAt,
        List<String> inferences,
        boolean seeksLine) {
    /** For a game that a patch has given so many more decisions to count. */
    public PendingRecovery shiftedBy(int decisions) {
        return new PendingRecovery(saved, reusedNames, from, selections, decidedAt + decisions, inferences, seeksLine);
    }
}
