package dev.kagari.backends.s3;

import dev.kagari.backends.remote.Http;
import dev.kagari.backends.remote.Reply;
import dev.kagari.backends.remote.Request;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/**
 * Sends the SDK's requests with Kagari's timeouts and limits. The SDK's own small client has no timeout for an upload,
 * and its others weigh megabytes.
 */
record SdkTransport(Http http) implements SdkHttpClient {
    private static final Set<String> SET_BY_THE_JDK = Set.of("host", "content-length", "connection", "expect");

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest execution) {
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                Reply reply = http.send(translate(execution));
                return HttpExecuteResponse.builder()
                        .response(SdkHttpResponse.builder()
                                .statusCode(reply.status())
                                .headers(reply.headers().map())
                                .build())
                        .responseBody(AbortableInputStream.create(new ByteArrayInputStream(reply.body())))
                        .build();
            }

            @Override
            public void abort() {
                // Only the SDK's timeouts call this, and none is set.
            }
        };
    }

    @Override
    public void close() {}

    private static Request translate(HttpExecuteRequest execution) throws IOException {
        SdkHttpRequest signed = execution.httpRequest();
        Request request = Request.of(signed.method().name(), signed.getUri());
        for (Map.Entry<String, List<String>> header : signed.headers().entrySet()) {
            if (!SET_BY_THE_JDK.contains(header.getKey().toLowerCase(Locale.ROOT))) {
                request = request.with(header.getKey(), String.join(",", header.getValue()));
            }
        }
        if (execution.contentStreamProvider().isPresent()) {
            try (InputStream body = execution.contentStreamProvider().get().newStream()) {
                request = request.sending(body.readAllBytes());
            }
        }
        return signed.firstMatchingRawQueryParameter("list-type").isPresent() ? request : request.forValue();
    }
}
