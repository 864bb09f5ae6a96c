package dev.kagari.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kagari.api.storage.Save;
import dev.kagari.api.storage.Timing;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What {@link Timing} promises. */
public abstract class TimingContract {
    private static final Duration FRAME = Duration.ofNanos(16_666_667);

    protected TimingContract() {}

    protected abstract Timing timing();

    /** The longest that it may keep a commit from being written. */
    protected abstract Duration longestWait();

    @Test
    final void gameThatCommitsEveryFrameStillSaves() {
        for (Save save : new Samples(1).saves()) {
            Timing timing = timing();
            Duration waited = Duration.ZERO;
            while (timing.delay(save, waited).compareTo(FRAME) > 0) {
                waited = waited.plus(FRAME);
                assertTrue(waited.compareTo(longestWait()) <= 0, "commits keep putting the write off");
            }
        }
    }

    @Test
    final void lastCommitIsWrittenInTime() {
        for (Save save : new Samples(1).saves()) {
            for (int percent = 0; percent <= 100; percent++) {
                Duration waited = longestWait().multipliedBy(percent).dividedBy(100);
                Duration delay = timing().delay(save, waited);
                assertFalse(delay.isNegative());
                assertTrue(
                        waited.plus(delay).compareTo(longestWait()) <= 0, "it waits " + waited.plus(delay) + " in all");
            }
        }
    }

    @Test
    final void hasNoMemory() {
        Timing timing = timing();
        Save save = new Samples(1).saves().get(0);
        Duration first = timing.delay(save, Duration.ZERO);
        for (int i = 0; i < 1000; i++) {
            assertEquals(first, timing.delay(save, Duration.ZERO), "one timing may serve many games");
        }
    }
}
