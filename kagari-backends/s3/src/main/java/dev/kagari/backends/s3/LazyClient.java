package dev.kagari.backends.s3;

import dev.kagari.api.storage.StorageException;
import dev.kagari.api.wiring.Provider;
import dev.kagari.backends.remote.Http;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * The SDK's client, made at first use so that a game does not wait for it to start. It is told everything, and so looks
 * for no credentials, region or profile of its own.
 */
final class LazyClient {
    private final Bucket bucket;
    private final AwsCredentialsProvider credentials;
    private final Http http;
    private @Nullable S3Client client;

    LazyClient(Bucket bucket, Provider.Context context, Http http) {
        this.bucket = bucket;
        this.credentials = credentialsIn(context);
        this.http = http;
    }

    synchronized S3Client get() {
        if (client == null) {
            client = build();
        }
        return client;
    }

    synchronized void close() {
        if (client != null) {
            client.close();
        }
    }

    private S3Client build() {
        S3ClientBuilder builder = S3Client.builder()
                .httpClient(new SdkTransport(http))
                .credentialsProvider((AwsCredentialsProvider) this::currentCredentials)
                .region(Region.of(bucket.region()))
                // The mode "auto", which the environment can set, asks the machine's metadata address.
                .defaultsMode(DefaultsMode.STANDARD)
                .forcePathStyle(!bucket.virtualHost())
                // Many servers refuse the newer checksums, and R2 a body that is signed in chunks.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false))
                // The SDK's retry of a conditional write would conflict with the attempt before it.
                .overrideConfiguration(sdk -> sdk.retryStrategy(AwsRetryStrategy.doNotRetry())
                        .defaultProfileFile(ProfileFile.aggregator().build()));
        if (bucket.endpoint() != null) {
            builder.endpointOverride(bucket.endpoint()).dualstackEnabled(false).fipsEnabled(false);
        }
        return builder.build();
    }

    /** The SDK is not given the game's own provider, which it would close. */
    private AwsCredentials currentCredentials() {
        try {
            return credentials.resolveCredentials();
        } catch (SdkException e) {
            throw new UncheckedIOException(new StorageException(
                    StorageException.Kind.SIGN_IN_NEEDED,
                    "The game's AwsCredentialsProvider has no credentials to give. Check how it is set up."));
        }
    }

    private static AwsCredentialsProvider credentialsIn(Provider.Context context) {
        // A key from a file often ends in a line break.
        String id = context.get(S3Provider.ACCESS_KEY).strip();
        String secret = context.get(S3Provider.SECRET_KEY).strip();
        String token = context.get(S3Provider.SESSION_TOKEN).strip();
        if (id.isEmpty() || secret.isEmpty()) {
            return context.host(AwsCredentialsProvider.class)
                    .filter(provided -> (id + secret + token).isEmpty())
                    .orElseThrow(() -> new IllegalArgumentException(
                            "Set both \"accessKey\" and \"secretKey\". Kagari looks for keys nowhere else."));
        }
        return StaticCredentialsProvider.create(
                token.isEmpty()
                        ? AwsBasicCredentials.create(id, secret)
                        : AwsSessionCredentials.create(id, secret, token));
    }
}
