package dev.kagari.backends.remote;

import dev.kagari.api.wiring.Provider;
import dev.kagari.api.wiring.Setting;
import java.io.InterruptedIOException;
import java.time.Duration;

/**
 * The way to a service.
 *
 * @param timeout how long the service may keep silent
 */
public record Network(Http http, RetryClock retryClock, Duration timeout) {
    public static final Setting<Integer> TIMEOUT = Setting.integer(
                    "timeoutMs", "How long the service may keep silent before a request is given up.", 100, 600_000)
            .orElse(6_000);

    /** Connects to nothing yet. */
    public static Network of(Provider.Context context) {
        RetryClock retryClock = context.host(RetryClock.class).orElse(RetryClock.REAL);
        Duration timeout = Duration.ofMillis(context.get(TIMEOUT));
        return new Network(
                context.host(Http.class).orElseGet(() -> new JdkHttp(retryClock, timeout)), retryClock, timeout);
    }

    /** Keeps the thread's flag, and gives the exception to throw. */
    public static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("The wait for a remote store was interrupted.");
    }
}
