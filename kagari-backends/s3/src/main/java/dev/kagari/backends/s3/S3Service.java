package dev.kagari.backends.s3;

import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.backends.remote.Digests;
import dev.kagari.backends.remote.RemoteService;
import dev.kagari.backends.remote.Retries;
import dev.kagari.backends.remote.RetryableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Object;

/** An object for each key, with its ETag as the revision. */
final class S3Service implements RemoteService {
    private final Bucket bucket;
    private final LazyClient client;
    private final S3Failures failures;
    private volatile boolean takesConditions;

    S3Service(Bucket bucket, LazyClient client, S3Failures failures) {
        this.bucket = bucket;
        this.client = client;
        this.failures = failures;
        takesConditions = bucket.vendor() != Vendor.B2;
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        return unlessAbsent(() -> {
            try (ResponseInputStream<GetObjectResponse> object =
                    client.get().getObject(get -> get.bucket(bucket.name()).key(bucket.objectOf(key)))) {
                return new Stored(
                        object.readAllBytes(), revisionOf(object.response().eTag()));
            }
        });
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, @Nullable Revision expected) throws IOException {
        // Some servers ignore a condition in silence, so it is checked here too unless this one is trusted.
        if (expected != null && !bucket.atomic() && !isCurrent(key, expected)) {
            return new WriteResult.Conflict();
        }
        // Ceph and DigitalOcean refuse every If-Match in its standard form, so only a server that is vouched for gets
        // one.
        Revision condition = bucket.atomic() || (takesConditions && Revision.ABSENT.equals(expected)) ? expected : null;
        WriteResult result = explained(() -> put(key, bytes, condition));
        if (result instanceof WriteResult.Conflict
                && bucket.vendor() == Vendor.OTHER
                && condition != null
                && !condition.equals(Revision.ABSENT)
                && isCurrent(key, condition)) {
            return explained(
                    () -> put(key, bytes, new Revision(condition.token().replace("\"", ""))));
        }
        return result;
    }

    @Override
    public boolean isAtomic() {
        return bucket.atomic();
    }

    @Override
    public void delete(Key key) throws IOException {
        Optional<Boolean> refused = unlessAbsent(() -> client.get()
                        .deleteObject(delete -> delete.bucket(bucket.name()).key(bucket.objectOf(key)))
                        .sdkHttpResponse()
                        .statusCode())
                // A network's sign-in page says 200 to everything.
                .map(status -> status != 204);
        if (refused.orElse(false) && has(key)) {
            throw RetryableException.garbled();
        }
    }

    @Override
    public Page list(Key prefix, String cursor) throws IOException {
        ListObjectsV2Response page = explained(() -> client.get()
                .listObjectsV2(list -> list.bucket(bucket.name())
                        .prefix(bucket.objectOf(prefix) + "/")
                        .encodingType(EncodingType.URL)
                        .continuationToken(cursor.isEmpty() ? null : cursor)));
        Optional<String> next =
                Optional.ofNullable(page.nextContinuationToken()).filter(token -> !token.isEmpty());
        // The SDK reads any well-formed page, or none, as an empty listing.
        if (page.isTruncated() == null || (page.isTruncated() && next.isEmpty())) {
            throw RetryableException.garbled();
        }
        var keys = new ArrayList<Key>();
        for (S3Object object : page.contents()) {
            bucket.keyOf(Optional.ofNullable(object.key()).orElseThrow(RetryableException::garbled))
                    .ifPresent(keys::add);
        }
        return new Page(keys, page.isTruncated() ? next : Optional.empty());
    }

    @Override
    public void close() {
        client.close();
    }

    private WriteResult put(Key key, byte[] bytes, @Nullable Revision condition) throws IOException {
        PutObjectRequest.Builder put = PutObjectRequest.builder()
                .bucket(bucket.name())
                .key(bucket.objectOf(key))
                .contentMD5(Base64.getEncoder().encodeToString(Digests.md5(bytes)));
        if (Revision.ABSENT.equals(condition)) {
            put.ifNoneMatch("*");
        } else if (condition != null) {
            put.ifMatch(condition.token());
        }
        RequestBody body = RequestBody.fromContentProvider(
                ContentStreamProvider.fromByteArrayUnsafe(bytes), bytes.length, "application/octet-stream");
        try {
            return new WriteResult.Written(
                    revisionOf(client.get().putObject(put.build(), body).eTag()));
        } catch (AwsServiceException refusal) {
            if (condition == null) {
                throw refusal;
            } else if (refusal.statusCode() == 412 || isAbsence(refusal)) {
                return new WriteResult.Conflict();
            } else if (refusal.statusCode() != 501
                    && !S3Failures.codeOf(refusal).equals("NotImplemented")) {
                throw refusal;
            } else if (bucket.atomic()) {
                throw failures.noConditions();
            }
            takesConditions = false;
            return put(key, bytes, null);
        }
    }

    private boolean isCurrent(Key key, Revision expected) throws IOException {
        Optional<Revision> glimpsed = expected.equals(Revision.ABSENT) ? Optional.empty() : explained(() -> head(key));
        return expected.equals(
                glimpsed.isPresent()
                        ? glimpsed.get()
                        : read(key).map(Stored::revision).orElse(Revision.ABSENT));
    }

    /** Gives nothing on a refusal, which has no body here: only a GET tells a missing key from a missing bucket. */
    private Optional<Revision> head(Key key) throws IOException {
        try {
            return Optional.of(revisionOf(client.get()
                    .headObject(head -> head.bucket(bucket.name()).key(bucket.objectOf(key)))
                    .eTag()));
        } catch (AwsServiceException refusal) {
            if (refusal.statusCode() >= 429) {
                throw refusal;
            }
            return Optional.empty();
        }
    }

    /** R2 weakens the tag of a reply that it compresses, and never matches a weak one. */
    private static Revision revisionOf(@Nullable String tag) throws RetryableException {
        String bare = tag == null ? "" : tag.replaceFirst("^W/", "").replace("\"", "");
        if (!bare.matches("[!-~]{1,256}")) {
            throw RetryableException.garbled();
        }
        return new Revision('"' + bare + '"');
    }

    private static boolean isAbsence(AwsServiceException refusal) {
        return refusal.statusCode() == 404 && S3Failures.codeOf(refusal).equals("NoSuchKey");
    }

    private <T> Optional<T> unlessAbsent(Retries.Attempt<T> call) throws IOException {
        return explained(() -> {
            try {
                return Optional.of(call.run());
            } catch (AwsServiceException refusal) {
                if (isAbsence(refusal)) {
                    return Optional.empty();
                }
                throw refusal;
            }
        });
    }

    private <T> T explained(Retries.Attempt<T> call) throws IOException {
        try {
            return call.run();
        } catch (SdkException | UncheckedIOException e) {
            throw failures.explain(e);
        }
    }
}
