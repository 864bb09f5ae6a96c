package dev.kagari.backends.remote;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/**
 * An HTTP request.
 *
 * @param replyLimit the most bytes that the reply's body may have
 */
@SuppressWarnings("ArrayRecordComponent") // A save can be large, so it is handed over and not copied.
public record Request(String method, URI uri, Map<String, String> headers, byte[] body, int replyLimit) {
    /** Several times the largest page of a listing. */
    private static final int USUAL_REPLY_LIMIT = 8 << 20;

    public static Request of(String method, URI uri) {
        return new Request(method, uri, Map.of(), new byte[0], USUAL_REPLY_LIMIT);
    }

    public Request with(String header, String value) {
        var more = new HashMap<>(headers);
        more.put(header, value);
        return new Request(method, uri, more, body, replyLimit);
    }

    public Request sending(byte[] bytes) {
        return new Request(method, uri, headers, bytes, replyLimit);
    }

    public Request sending(String type, byte[] bytes) {
        return with("Content-Type", type).sending(bytes);
    }

    /** The same request, whose reply may be as large as a stored value. */
    public Request forValue() {
        return new Request(method, uri, headers, body, RemoteBackend.MAX_VALUE);
    }

    /** Without the headers and the rest of the address, which carry secrets. */
    @Override
    public String toString() {
        return method + " " + uri.getHost();
    }
}
