package dev.kagari.torture.fuzz;

import dev.kagari.api.Kagari;
import dev.kagari.api.Start;
import dev.kagari.api.story.Story;
import dev.kagari.cli.play.PlaySession;
import dev.kagari.cli.play.WarningQueue;
import dev.kagari.cli.protocol.JsonPlayer;
import dev.kagari.cli.protocol.StateProtocol;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Runs the JSON protocol in this process. */
final class ProtocolSession {
    private ProtocolSession() {}

    /** Returns what {@code kagari play --json} would print. */
    static String play(Kagari kagari, Story story, byte[] input) throws IOException {
        var replies = new StringWriter();
        var table = new PlaySession(kagari, story, seed -> Start.seeded(seed == null ? 1 : seed));
        new JsonPlayer(table, new WarningQueue(), new PrintWriter(replies)).serve(new ByteArrayInputStream(input));
        return replies.toString();
    }

    /** Returns what {@code kagari state --json} would print. */
    static String state(Kagari kagari, byte[] input) throws IOException {
        var replies = new StringWriter();
        new StateProtocol(kagari, new WarningQueue(), new PrintWriter(replies)).serve(new ByteArrayInputStream(input));
        return replies.toString();
    }
}
