package dev.kagari.cloud.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A request as a fake server received it. */
@SuppressWarnings("ArrayRecordComponent")
public record Call(String method, URI uri, Headers headers, byte[] body) {
    public boolean is(String wanted) {
        return method.equals(wanted);
    }

    public String path() {
        return uri.getPath();
    }

    /** Null if there is none. */
    public String header(String name) {
        return headers.getFirst(name);
    }

    /** Null if there is none. */
    public String query(String name) {
        return form(uri.getRawQuery()).get(name);
    }

    public String text() {
        return new String(body, UTF_8);
    }

    public static Map<String, String> form(String encoded) {
        return Stream.of(requireNonNullElse(encoded, "").split("&"))
                .map(pair -> pair.split("=", 2))
                .filter(pair -> pair.length == 2)
                .collect(Collectors.toMap(
                        pair -> URLDecoder.decode(pair[0], UTF_8), pair -> URLDecoder.decode(pair[1], UTF_8)));
    }
}
