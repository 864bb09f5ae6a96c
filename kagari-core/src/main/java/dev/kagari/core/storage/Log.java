package dev.kagari.core.storage;

import java.io.IOException;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The {@link Logger} named {@code dev.kagari}. */
public final class Log {
    private static final Logger LOG = Logger.getLogger("dev.kagari");

    private Log() {}

    public static void debug(Supplier<String> message) {
        LOG.log(Level.FINE, message);
    }

    public static void debug(String message, Throwable cause) {
        LOG.log(Level.FINE, message, cause);
    }

    public static void warn(String message, @Nullable Throwable cause) {
        LOG.log(Level.WARNING, message, cause);
    }

    /** Runs work whose failure loses nothing. {@code consequence} says why not. */
    public static void bestEffort(String consequence, StorageWork.Action work) {
        try {
            work.run();
        } catch (IOException e) {
            debug(consequence, e);
        }
    }
}
