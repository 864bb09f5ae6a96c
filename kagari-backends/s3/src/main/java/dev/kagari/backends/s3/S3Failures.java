package dev.kagari.backends.s3;

import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.backends.remote.Reply;
import dev.kagari.backends.remote.RetryableException;
import dev.kagari.backends.remote.ServiceErrors;
import java.io.IOException;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Says what the SDK's exceptions mean. None is kept as a cause, since they quote the service, which quotes keys. */
record S3Failures(ServiceErrors failures) {
    static String codeOf(AwsServiceException refusal) {
        return detail(refusal, AwsErrorDetails::errorCode);
    }

    IOException explain(RuntimeException failure) {
        if (failure instanceof AwsServiceException refusal) {
            return explainRefusal(refusal);
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof IOException ours) {
                return ours;
            }
        }
        return RetryableException.garbled();
    }

    IOException noConditions() {
        return new IOException(failures.service()
                + " has no conditional writes. Set \"service\" to b2 or other, and remove \"atomic\".");
    }

    private IOException explainRefusal(AwsServiceException refusal) {
        Reply reply = replyOf(refusal);
        String code = codeOf(refusal);
        String message = detail(refusal, AwsErrorDetails::errorMessage).toLowerCase(Locale.ROOT);
        if (reply.status() == 403 && message.contains("cap exceeded")) {
            // B2 tells its caps from other refusals only in words.
            return message.contains("storage")
                    ? failures.full()
                    : new StorageException(
                            Kind.THROTTLED, failures.service() + " has reached a daily cap. Raise it, or wait.");
        }
        return switch (code) {
            case "NoSuchBucket" ->
                new IOException(failures.service() + " does not exist. Create it, or correct \"bucket\".");
            case "InvalidAccessKeyId", "SignatureDoesNotMatch", "ExpiredToken", "InvalidToken", "Unauthorized" ->
                wrongKeys(code);
            case "AccessDenied" ->
                failures.denied(code, "The key needs s3:ListBucket, s3:GetObject, s3:PutObject and s3:DeleteObject.");
            case "SlowDown", "TooManyRequests" -> RetryableException.throttled(reply, reply.retryAfter());
            case "ConditionalRequestConflict", "OperationAborted" -> RetryableException.contended();
            case "RequestTimeout", "BadDigest", "IncompleteBody" ->
                RetryableException.undelivered("the upload did not arrive whole");
            // The SDK has now taken the time from the reply.
            case "RequestTimeTooSkewed" -> RetryableException.undelivered("this device's clock is wrong");
            case "QuotaExceeded", "XMinioAdminBucketQuotaExceeded" -> failures.full();
            case "EntityTooLarge" -> failures.tooLarge();
            case "PermanentRedirect", "AuthorizationHeaderMalformed" -> wrongRegion(reply);
            default ->
                switch (reply.status()) {
                    case 301 -> wrongRegion(reply);
                    case 401 -> wrongKeys(reply.toString());
                    default -> failures.of(reply, code);
                };
        };
    }

    private StorageException wrongKeys(String detail) {
        return new StorageException(
                Kind.SIGN_IN_NEEDED,
                "%s does not take the credentials (%s). Check \"accessKey\" and \"secretKey\"."
                        .formatted(failures.service(), detail));
    }

    private IOException wrongRegion(Reply reply) {
        return new IOException("%s is in another region. Set \"region\" to %s."
                .formatted(
                        failures.service(),
                        reply.header("x-amz-bucket-region")
                                .filter(region -> region.matches("[a-z0-9-]{1,32}"))
                                .orElse("the bucket's own")));
    }

    private static Reply replyOf(AwsServiceException refusal) {
        Map<String, List<String>> headers = Optional.ofNullable(refusal.awsErrorDetails())
                .map(AwsErrorDetails::sdkHttpResponse)
                .map(response -> response.headers())
                .orElse(Map.of());
        return new Reply(refusal.statusCode(), HttpHeaders.of(headers, (name, value) -> true), new byte[0]);
    }

    private static String detail(AwsServiceException refusal, Function<AwsErrorDetails, String> part) {
        return Optional.ofNullable(refusal.awsErrorDetails()).map(part).orElse("");
    }
}
