package dev.kagari.core.storage;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.storage.StorageException;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;

/** The values of a provider's secret settings, to be kept out of whatever it says. */
public final class Secrets {
    // Hiding a shorter one would garble the message and, by the gaps, give it away.
    private static final int SHORTEST = 4;

    private final List<String> values;

    public Secrets(List<String> values) {
        this.values =
                values.stream().filter(value -> value.length() >= SHORTEST).collect(toImmutableList());
    }

    public String hiddenIn(String text) {
        return values.stream().reduce(text, (shown, secret) -> shown.replace(secret, "***"));
    }

    public IOException hiddenIn(IOException failure) {
        var causes = new HashSet<Throwable>();
        boolean leaks = false;
        for (Throwable cause = failure; cause != null && causes.add(cause); cause = cause.getCause()) {
            leaks |= !hiddenIn(cause.toString()).equals(cause.toString());
        }
        if (!leaks) {
            return failure;
        }
        String message = hiddenIn(String.valueOf(failure.getMessage()));
        return StorageException.kindOf(failure)
                .<IOException>map(kind -> new StorageException(kind, message))
                .orElseGet(() -> new IOException(message));
    }
}
