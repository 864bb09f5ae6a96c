package dev.kagari.testkit;

import dev.kagari.api.storage.Scheduler;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Time that passes only when a test says so. Give it to a builder as its clock and as its scheduler. Thread-safe. */
public final class ManualClock extends Clock implements Scheduler {
    private record Alarm(long due, long order, Runnable task) {}

    private final Instant start;
    private final PriorityQueue<Alarm> alarms =
            new PriorityQueue<>(Comparator.comparingLong(Alarm::due).thenComparingLong(Alarm::order));
    private long now;
    private long scheduled;

    public ManualClock() {
        this(Instant.parse("2026-01-01T00:00:00Z"));
    }

    public ManualClock(Instant start) {
        this.start = start;
    }

    /** Runs each task that falls due, in order, on this thread and at its own time. */
    public void advance(Duration time) {
        long until = nanoTime() + time.toNanos();
        for (Runnable task = next(until); task != null; task = next(until)) {
            task.run();
        }
    }

    @Override
    public synchronized long nanoTime() {
        return now;
    }

    @Override
    public synchronized void schedule(Duration delay, Runnable task) {
        alarms.add(new Alarm(now + delay.toNanos(), scheduled++, task));
    }

    @Override
    public Instant instant() {
        return start.plusNanos(nanoTime());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        InstantSource source = () -> start.plusNanos(nanoTime());
        return source.withZone(zone);
    }

    private synchronized @Nullable Runnable next(long until) {
        boolean isDue = !alarms.isEmpty() && alarms.element().due() <= until;
        now = Math.max(now, isDue ? alarms.element().due() : until);
        return isDue ? alarms.remove().task() : null;
    }
}
