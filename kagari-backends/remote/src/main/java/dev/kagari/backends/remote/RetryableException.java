package dev.kagari.backends.remote;

import dev.kagari.api.storage.StorageException.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure that another attempt may not meet. Its message is a phrase, and never quotes the service at length. */
public final class RetryableException extends IOException {
    private static final long serialVersionUID = 1;

    private final Kind kind;
    private final boolean mayHaveLanded;
    private final @Nullable Duration retryAfter;

    private RetryableException(Kind kind, String phrase, boolean mayHaveLanded, @Nullable Duration retryAfter) {
        super(phrase);
        this.kind = kind;
        this.mayHaveLanded = mayHaveLanded;
        this.retryAfter = retryAfter;
    }

    /** The service has surely not acted on the request. */
    public static RetryableException undelivered(String phrase) {
        return new RetryableException(Kind.UNREACHABLE, phrase, false, null);
    }

    /** The service may have acted on the request. */
    public static RetryableException unanswered(String phrase) {
        return new RetryableException(Kind.UNREACHABLE, phrase, true, null);
    }

    /** The reply is not what the service sends: it was cut short, or came from a proxy or a network's sign-in page. */
    public static RetryableException garbled() {
        return unanswered("its reply made no sense");
    }

    /** Another writer was at work on the same value, and this request did nothing. */
    public static RetryableException contended() {
        return new RetryableException(Kind.CONFLICT, "another writer was changing the same save", false, null);
    }

    public static RetryableException throttled(Reply reply, Optional<Duration> retryAfter) {
        return new RetryableException(Kind.THROTTLED, reply.toString(), reply.status() >= 500, retryAfter.orElse(null));
    }

    Kind kind() {
        return kind;
    }

    boolean mayHaveLanded() {
        return mayHaveLanded;
    }

    Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }
}
