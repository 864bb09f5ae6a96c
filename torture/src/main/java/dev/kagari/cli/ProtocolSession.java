package dev.kagari.cli;

import dev.kagari.api.Kagari;
import dev.kagari.api.Start;
import dev.kagari.api.story.Story;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.jspecify.annotations.NullMarked;

/** Runs the JSON protocol in this process. It lies in the command's package, whose classes are not public. */
@NullMarked
public final class ProtocolSession {
    private ProtocolSession() {}

    /** Returns what {@code kagari play --json} would print. */
    public static String play(Kagari kagari, Story story, byte[] input) throws IOException {
        var replies = new StringWriter();
        var table = new Table(kagari, story, seed -> Start.seeded(seed == null ? 1 : seed));
        new JsonPlayer(table, new Inbox(), new PrintWriter(replies)).serve(new ByteArrayInputStream(input));
        return replies.toString();
    }

    /** Returns what {@code kagari state --json} would print. */
    public static String state(Kagari kagari, byte[] input) throws IOException {
        var replies = new StringWriter();
        new StateProtocol(kagari, new Inbox(), new PrintWriter(replies)).serve(new ByteArrayInputStream(input));
        return replies.toString();
    }
}
