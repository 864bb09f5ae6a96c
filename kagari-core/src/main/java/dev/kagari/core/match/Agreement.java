package dev.kagari.core.match;

/**
 * The evidence that two landmarks are one.
 *
 * @param agreed the weight of the clues that agree
 * @param total the weight of all the clues
 * @param strongest from 0 to 1, how well the best clue that agrees would tell by itself
 */
record Agreement(double agreed, double total, double strongest) {
    static final Agreement NONE = new Agreement(0, 0, 0);

    /** {@code credit} and {@code information} are from 0 to 1. */
    static Agreement of(double credit, double information) {
        return new Agreement(credit * information, information, credit * information);
    }

    Agreement plus(Agreement other) {
        return new Agreement(agreed + other.agreed, total + other.total, Math.max(strongest, other.strongest));
    }

    Agreement times(double weight) {
        return new Agreement(agreed * weight, total * weight, strongest * Math.min(1, weight));
    }

    double share() {
        return total == 0 ? 0 : agreed / total;
    }
}
