package dev.kagari.core.pipeline;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * Gives an autosave one number in all branches, above those that they hold, so that the newest can be told when some
 * have missed it. Thread-safe.
 */
public final class AutosaveNumbers {
    private static final Instant EPOCH = Instant.parse("2020-01-01T00:00:00Z");

    private final Clock clock;
    private long base;

    public AutosaveNumbers(Clock clock) {
        this.clock = clock;
    }

    /** A branch that is unreachable, or is put back later, may hold any number. Only the time of day is likely to pass it. */
    synchronized void raiseToTimeOfDay() {
        base = Math.max(base, Duration.between(EPOCH, clock.instant()).toMillis() / 10);
    }

    /** Notes the highest number that a branch holds, which the given commit and all later ones must pass. */
    synchronized void raiseAbove(long highest, long sequence) {
        base = Math.max(base, highest + 1 - sequence);
    }

    synchronized long of(long sequence) {
        return base + sequence;
    }
}
