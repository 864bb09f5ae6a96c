package dev.kagari.backends.remote;

import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** HTTP through the JDK's client, whose own timeout covers neither a reply's body nor a slow but healthy upload. */
final class JdkHttp implements Http {
    private static final long POLL_MILLIS = 50;

    private final RetryClock retryClock;
    private final Duration timeout;
    private @Nullable HttpClient client;

    JdkHttp(RetryClock retryClock, Duration timeout) {
        this.retryClock = retryClock;
        this.timeout = timeout;
    }

    @Override
    public Reply send(Request request) throws IOException {
        HttpClient sender = client();
        var transfer = new Transfer(request, retryClock, timeout);
        Future<HttpResponse<byte[]>> pending = sender.sendAsync(build(request, transfer), transfer::download);
        try {
            while (true) {
                try {
                    HttpResponse<byte[]> response = pending.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                    return new Reply(response.statusCode(), response.headers(), response.body());
                } catch (TimeoutException e) {
                    if (transfer.hasStalled()) {
                        throw RetryableException.unanswered("it did not answer in time");
                    }
                }
            }
        } catch (ExecutionException e) {
            throw transfer.isTooLarge()
                    ? new IOException("A remote store sent more than the limit of %s MiB. Remove what is not a save."
                            .formatted(request.replyLimit() >> 20))
                    : explain(e.getCause());
        } catch (InterruptedException e) {
            throw Network.interrupted();
        } finally {
            pending.cancel(true);
        }
    }

    /** Made at first use, since it loads the system's certificates. Its threads are daemons, and end with it. */
    private synchronized HttpClient client() throws IOException {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(timeout.dividedBy(2))
                    .sslContext(TrustedRoots.context())
                    .build();
        }
        return client;
    }

    private static HttpRequest build(Request request, Transfer transfer) throws IOException {
        try {
            HttpRequest.Builder builder = HttpRequest.newBuilder(request.uri());
            request.headers().forEach(builder::header);
            return builder.method(request.method(), transfer.upload()).build();
        } catch (IllegalArgumentException e) {
            // Its message shows the header.
            throw new IOException("A credential or a tag has characters that HTTP cannot carry. Check the settings.");
        }
    }

    /** In our own words, since the client's quote what the other end sent. */
    private static RetryableException explain(@Nullable Throwable failure) {
        if (failure instanceof HttpConnectTimeoutException || failure instanceof ConnectException) {
            return RetryableException.undelivered("no connection could be made");
        } else if (failure instanceof SSLHandshakeException) {
            boolean isCertificate = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                    .anyMatch(CertificateException.class::isInstance);
            return RetryableException.undelivered(
                    isCertificate
                            ? "its certificate is not trusted"
                            : "it and this Java could not agree on a secure connection");
        }
        return RetryableException.unanswered("the connection broke");
    }
}
