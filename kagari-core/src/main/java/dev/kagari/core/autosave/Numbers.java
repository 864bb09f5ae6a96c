package dev.kagari.core.autosave;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/**
 * Gives an autosave one number in all branches, above those that they hold, so that the newest can be told when some
 * have missed it. Thread-safe.
 */
public final class Numbers {
    private static final Instant EPOCH = Instant.parse("2020-01-01T00:00:00Z");

    private final Clock clock;
    private final Set<Branch> unheard = new HashSet<>();
    private long base;
    private boolean hasLeapt;

    public Numbers(Clock clock) {
        this.clock = clock;
    }

    synchronized void expect(Branch branch) {
        unheard.add(branch);
    }

    /** Notes the highest number that a branch holds, which the given commit and all later ones must pass. */
    synchronized void hear(Branch branch, long highest, long sequence) {
        unheard.remove(branch);
        base = Math.max(base, highest + 1 - sequence);
    }

    /** The number that a save would get now. */
    synchronized long peek(long sequence) {
        return base + sequence;
    }

    synchronized long assign(long sequence) {
        if (!unheard.isEmpty() && !hasLeapt) {
            // A branch that has not answered may hold any number. Only the time of day is likely to be above it.
            hasLeapt = true;
            base = Math.max(base, Duration.between(EPOCH, clock.instant()).toMillis() / 10);
        }
        return base + sequence;
    }
}
