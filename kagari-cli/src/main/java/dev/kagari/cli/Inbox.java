package dev.kagari.cli;

import dev.kagari.api.Warning;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Holds warnings, which come on any thread, until the player can be told. */
final class Inbox implements Consumer<Warning> {
    private final Set<String> messages = new LinkedHashSet<>();
    private Consumer<String> destination = messages::add;

    @Override
    public synchronized void accept(Warning warning) {
        destination.accept(warning.message());
    }

    synchronized List<String> take() {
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
