package dev.kagari.backends.remote;

import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.StorageException.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.regex.Pattern;

/**
 * Words the failures of one service. It quotes no more of a reply than an error's code, and keeps no cause, since
 * services and libraries repeat credentials and signed addresses in their messages.
 *
 * @param service its name as the subject of a sentence
 */
public record ServiceErrors(String service) {
    private static final Pattern HARMLESS_CODE = Pattern.compile("[A-Za-z_]{1,48}");

    /** What a status means where the service's own rules say nothing more. */
    public IOException of(Reply reply, String code) {
        int status = reply.status();
        String detail = reply + aside(code);
        if (status == 507) {
            return full();
        } else if (status == 429
                || status == 509
                || (status >= 500 && reply.retryAfter().isPresent())) {
            return RetryableException.throttled(reply, reply.retryAfter());
        } else if (status >= 500 || status == 408) {
            return RetryableException.unanswered(detail);
        } else if (reply.isSuccess()) {
            return RetryableException.garbled();
        } else if (status == 403) {
            return denied(detail, "Check what the account allows.");
        } else if (status == 413) {
            return tooLarge();
        }
        return new IOException("%s gave an unexpected reply (%s). Check the backend's settings, and any proxy."
                .formatted(service, detail));
    }

    /** An error's code after a comma, or nothing if it could be more than a code. */
    public static String aside(String code) {
        return HARMLESS_CODE.matcher(code).matches() ? ", " + code : "";
    }

    public StorageException full() {
        return new StorageException(Kind.FULL, service + " is full. Make room there, and save again.");
    }

    public StorageException denied(String detail, String remedy) {
        return new StorageException(Kind.DENIED, "%s does not allow this (%s). %s".formatted(service, detail, remedy));
    }

    public IOException tooLarge() {
        return new IOException(service + " does not take a save of this size. Compress saves, or keep less history.");
    }

    StorageException throttled(Duration wait) {
        return new StorageException(
                Kind.THROTTLED,
                "%s asks for fewer calls. Try again in %s seconds."
                        .formatted(service, Math.max(2, wait.plusMillis(999).toSeconds())));
    }

    StorageException gaveUp(RetryableException last, Duration wait) {
        return switch (last.kind()) {
            case THROTTLED -> throttled(wait);
            case CONFLICT ->
                new StorageException(
                        Kind.CONFLICT, "%s was busy: %s. Try again.".formatted(service, last.getMessage()));
            default ->
                new StorageException(
                        Kind.UNREACHABLE,
                        "%s cannot be reached: %s. Check the connection, and try again."
                                .formatted(service, last.getMessage()));
        };
    }
}
