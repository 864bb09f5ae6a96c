package dev.kagari.core.match;

/**
 * The evidence that two landmarks are one.
 *
 * @param agreed the weight of the clues that agree
 * @param total the weight of all the clues
 * @param strongest from 0 to 1, how well the best clue that agrees would tell by itself
 */
record MatchEvidence(double agreed, double total, double strongest) {
    static final MatchEvidence NONE = new MatchEvidence(0, 0, 0);

    /** {@code credit} and {@code information} are from 0 to 1. */
    static MatchEvidence of(double credit, double information) {
        return new MatchEvidence(credit * information, information, credit * information);
    }

    MatchEvidence plus(MatchEvidence other) {
        return new MatchEvidence(agreed + other.agreed, total + other.total, Math.max(strongest, other.strongest));
    }

    MatchEvidence times(double weight) {
        return new MatchEvidence(agreed * weight, total * weight, strongest * Math.min(1, weight));
    }

    double share() {
        return total == 0 ? 0 : agreed / total;
    }
}
