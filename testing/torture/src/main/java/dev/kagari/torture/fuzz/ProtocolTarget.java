package dev.kagari.torture.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.jr.ob.JSON;
import com.google.common.primitives.Bytes;
import dev.kagari.api.Kagari;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Every line gets one reply of JSON, and the game can be saved and loaded afterwards. The first byte picks the game:
 * {@code i} for ink, {@code k} for a script, and any other for a state.
 */
public final class ProtocolTarget {
    private static final Sandbox SANDBOX = new Sandbox();
    private static final byte[] ENDING = "\nvars\nsave 7\nload 7\nvars\n".getBytes(UTF_8);
    private static final int ENDING_LINES = 4;

    private ProtocolTarget() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length == 0) {
            return;
        }
        byte[] commands = Bytes.concat(Arrays.copyOfRange(input, 1, input.length), ENDING);
        var replies = new ArrayList<Map<String, Object>>();
        for (String line : converse(input[0], commands).lines().toList()) {
            Map<String, Object> reply = JSON.std.mapFrom(line.getBytes(UTF_8));
            Invariants.require(reply.get("ok") instanceof Boolean, "A reply has ok", line);
            if (reply.get("error") instanceof Map<?, ?> error) {
                Invariants.requirePlainWords(String.valueOf(error.get("message")), input);
            }
            replies.add(reply);
        }
        String text = new String(commands, UTF_8);
        if (!text.contains("quit")) {
            // One reply greets, and one answers the end of the input.
            Invariants.requireSame(text.lines().count() + 2, (long) replies.size(), "Each line has one reply");
            requireRoundTrip(replies.subList(replies.size() - 1 - ENDING_LINES, replies.size() - 1));
        }
    }

    private static String converse(byte game, byte[] commands) throws IOException {
        try (Kagari kagari = SANDBOX.openEmpty()) {
            return switch (game) {
                case 'i' -> ProtocolSession.play(kagari, FuzzSamples.INK, commands);
                case 'k' -> ProtocolSession.play(kagari, FuzzSamples.SCRIPT, commands);
                default -> ProtocolSession.state(kagari, commands);
            };
        }
    }

    private static void requireRoundTrip(List<Map<String, Object>> ending) {
        Map<String, Object> saved = ending.get(1);
        if (saved.get("error") instanceof Map<?, ?> error) {
            Invariants.require(
                    "bad-command".equals(error.get("cause")), "Only a game with no moment cannot save", saved);
            return;
        }
        Invariants.require(ending.get(2).get("error") == null, "A game's own save loads", ending.get(2));
        Invariants.requireSame(
                requireNonNull(ending.get(0).get("vars")),
                requireNonNull(ending.get(3).get("vars")),
                "A load restores the variables");
    }
}
