package dev.kagari.cloud.servers;

import dev.kagari.backends.remote.RetryClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Time that passes only in pauses, which return at once, and when a test says so. */
public final class ManualRetryClock implements RetryClock {
    private final List<Duration> pauses = new ArrayList<>();
    private Duration now = Duration.ZERO;

    @Override
    public synchronized Duration elapsed() {
        return now;
    }

    @Override
    public synchronized void sleep(Duration time) {
        pauses.add(time);
        advance(time);
    }

    public synchronized void advance(Duration time) {
        now = now.plus(time);
    }

    public synchronized List<Duration> pauses() {
        return List.copyOf(pauses);
    }
}
