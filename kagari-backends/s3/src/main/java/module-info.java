import org.jspecify.annotations.NullMarked;

/**
 * The {@code s3} backend.
 *
 * @provides dev.kagari.api.storage.BackendProvider
 */
@NullMarked
@SuppressWarnings("module") // The digit in the name is no version.
module dev.kagari.backends.s3 {
    requires dev.kagari.backends.remote;
    requires software.amazon.awssdk.auth;
    requires software.amazon.awssdk.awscore;
    requires software.amazon.awssdk.core;
    requires software.amazon.awssdk.http;
    requires software.amazon.awssdk.profiles;
    requires software.amazon.awssdk.regions;
    requires software.amazon.awssdk.services.s3;
    // The SDK needs these, and as automatic modules cannot say so.
    requires java.xml;
    requires org.slf4j;

    provides dev.kagari.api.storage.BackendProvider with
            dev.kagari.backends.s3.S3Provider;
}
