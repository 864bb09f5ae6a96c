package dev.kagari.core.storage;

import dev.kagari.api.storage.Scheduler;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Knows how long the oldest unfinished call to a backend has taken, which tells a stalled store from a busy one. */
final class StallDetector {
    private final Scheduler scheduler;
    private final Map<Object, Long> began = new ConcurrentHashMap<>();

    StallDetector(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    Object begin() {
        var token = new Object();
        began.put(token, scheduler.nanoTime());
        return token;
    }

    void end(Object token) {
        began.remove(token);
    }

    Duration longestCall() {
        long now = scheduler.nanoTime();
        return Duration.ofNanos(
                began.values().stream().mapToLong(start -> now - start).max().orElse(0));
    }
}
