package dev.kagari.backends.remote;

import java.net.http.HttpHeaders;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** An HTTP reply. All of it is untrusted. */
@SuppressWarnings("ArrayRecordComponent") // A save can be large, so it is handed over and not copied.
public record Reply(int status, HttpHeaders headers, byte[] body) {
    /** So that one wild reply cannot shut a store until the game is restarted. */
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    public boolean isSuccess() {
        return status / 100 == 2;
    }

    public Optional<String> header(String name) {
        return headers.firstValue(name);
    }

    /** The wait that {@code Retry-After} asks for, in seconds with or without a fraction, or as a date. */
    public Optional<Duration> retryAfter() {
        // A date is measured against the service's own clock, since the device's may be far off.
        return header("Retry-After")
                .flatMap(Reply::seconds)
                .or(() -> date("Retry-After")
                        .map(then -> bounded(Duration.between(date("Date").orElseGet(Instant::now), then))));
    }

    /** Reads a number of seconds to wait. */
    public static Optional<Duration> seconds(String text) {
        return text.matches("[0-9]{1,20}(\\.[0-9]{1,20})?")
                ? Optional.of(bounded(Duration.ofMillis((long) Math.ceil(Double.parseDouble(text) * 1000))))
                : Optional.empty();
    }

    /** Without the headers and the body, which carry secrets. */
    @Override
    public String toString() {
        return "status " + status;
    }

    private static Duration bounded(Duration wait) {
        return wait.isNegative() ? Duration.ZERO : Collections.min(List.of(wait, LONGEST_WAIT));
    }

    private Optional<Instant> date(String name) {
        try {
            return header(name).map(text -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
