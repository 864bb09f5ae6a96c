package dev.kagari.cloud.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;

/** What a fake server does about a request. */
@SuppressWarnings("ArrayRecordComponent")
public record Answer(int status, Map<String, String> headers, byte[] body, Delivery delivery) {
    public static final Answer HANG_UP = of(200).delivered(Delivery.HANG_UP);
    public static final Answer SILENCE = of(200).delivered(Delivery.SILENCE);

    /** How much of it reaches the client. */
    public enum Delivery {
        WHOLE,
        HANG_UP,
        SILENCE,
        HALF_THEN_HANG_UP,
        HALF_THEN_SILENCE,
        WITHOUT_END
    }

    public static Answer of(int status) {
        return of(status, new byte[0]);
    }

    public static Answer of(int status, String body) {
        return of(status, body.getBytes(UTF_8));
    }

    public static Answer of(int status, byte[] body) {
        return new Answer(status, Map.of(), body, Delivery.WHOLE);
    }

    public Answer with(String header, Object value) {
        var more = new HashMap<>(headers);
        more.put(header, value.toString());
        return new Answer(status, more, body, delivery);
    }

    public Answer delivered(Delivery how) {
        return new Answer(status, headers, body, how);
    }
}
