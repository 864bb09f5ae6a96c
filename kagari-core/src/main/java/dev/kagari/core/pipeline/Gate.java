package dev.kagari.core.pipeline;

import dev.kagari.api.storage.Timing;
import dev.kagari.core.storage.Log;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Holds the latest save back for as long as a timing says. Guarded by the lock of {@link Pipeline}. */
public final class Gate implements Stage {
    private static final Duration LONGEST = Duration.ofDays(1);

    final Stage next;
    private final Timing timing;
    private @Nullable PendingAutosave held;
    private long heldSince;
    private long due;
    private boolean alarmIsSet;
    private long alarm;

    public Gate(Timing timing, Stage next) {
        this.timing = timing;
        this.next = next;
    }

    @Nullable
    PendingAutosave held() {
        return held;
    }

    @Nullable
    PendingAutosave open() {
        PendingAutosave released = held;
        held = null;
        return released;
    }

    /** Takes a save in place of the one held, and returns how many nanoseconds it is to wait. */
    long hold(PendingAutosave save, long now) {
        if (held == null) {
            heldSince = now;
        }
        held = save;
        long delay = delay(save, Duration.ofNanos(now - heldSince));
        due = now + delay;
        return delay;
    }

    long timeLeft(long now) {
        return due - now;
    }

    /** Whether a new alarm is needed. One that rings early is merely set again, so most commits set none. */
    boolean setAlarm() {
        if (alarmIsSet && alarm - due <= 0) {
            return false;
        }
        alarmIsSet = true;
        alarm = due;
        return true;
    }

    void alarmRang(long now) {
        alarmIsSet &= alarm - now > 0;
    }

    private long delay(PendingAutosave save, Duration waited) {
        try {
            Duration delay = timing.delay(save.save().view(), waited);
            return delay.isNegative() ? 0 : (delay.compareTo(LONGEST) < 0 ? delay : LONGEST).toNanos();
        } catch (Throwable e) {
            Log.warn("A timing failed, so the autosave is written at once", e);
            return 0;
        }
    }
}
