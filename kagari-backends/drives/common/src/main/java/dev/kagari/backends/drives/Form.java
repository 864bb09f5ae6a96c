package dev.kagari.backends.drives;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kagari.backends.remote.Addresses;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Fields as a query or a form's body has them. */
final class Form {
    private Form() {}

    static String encode(Map<String, String> fields) {
        return new TreeMap<>(fields)
                .entrySet().stream()
                        .map(field -> field.getKey() + "=" + Addresses.escape(field.getValue()))
                        .collect(joining("&"));
    }

    /** Of an address, whose escapes are valid. Of a field that is repeated, the first counts. */
    static Map<String, String> inQueryOf(URI address) {
        var fields = new HashMap<String, String>();
        for (String field : requireNonNullElse(address.getRawQuery(), "").split("&", -1)) {
            String[] both = field.split("=", 2);
            fields.putIfAbsent(
                    URLDecoder.decode(both[0], UTF_8), both.length < 2 ? "" : URLDecoder.decode(both[1], UTF_8));
        }
        return fields;
    }
}
