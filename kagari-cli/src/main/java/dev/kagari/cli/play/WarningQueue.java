package dev.kagari.cli.play;

import dev.kagari.api.Warning;
import dev.kagari.cli.text.TerminalText;
import java.io.PrintWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Holds warnings, which come on any thread, until the player can be told. */
public final class WarningQueue implements Consumer<Warning> {
    private final Set<String> messages = new LinkedHashSet<>();
    private Consumer<String> destination = messages::add;

    /** After Ctrl-C and the like nobody will read it again, so it then prints what it has and gets. */
    public static WarningQueue emptiedAtExit(PrintWriter err) {
        var inbox = new WarningQueue();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> inbox.forward(message -> TerminalText.report(err, message))));
        return inbox;
    }

    @Override
    public void accept(Warning warning) {
        add(warning.message());
    }

    public synchronized void add(String message) {
        destination.accept(message);
    }

    public synchronized List<String> take() {
        List<String> taken = List.copyOf(messages);
        messages.clear();
        return taken;
    }

    /** Sends what is waiting, and all that comes later, elsewhere. */
    synchronized void forward(Consumer<String> elsewhere) {
        take().forEach(elsewhere);
        destination = elsewhere;
    }
}
