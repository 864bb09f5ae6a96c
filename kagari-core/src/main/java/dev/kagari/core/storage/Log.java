package dev.kagari.core.storage;

import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@link System.Logger} named {@code dev.kagari}. */
public final class Log {
    private static final System.Logger LOG = System.getLogger("dev.kagari");

    private Log() {}

    public static void debug(Supplier<String> message) {
        LOG.log(System.Logger.Level.DEBUG, message);
    }

    public static void debug(String message, Throwable cause) {
        LOG.log(System.Logger.Level.DEBUG, message, cause);
    }

    public static void warn(String message, @Nullable Throwable cause) {
        LOG.log(System.Logger.Level.WARNING, message, cause);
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
