package dev.kagari.api.storage;

import java.io.IOException;
import java.nio.file.Path;

/** Offers one kind of backend. Found by {@link java.util.ServiceLoader}. */
public interface BackendProvider {
    /** The name by which a wiring asks for it. No two backends may share one. */
    String name();

    /** Opens the backend. Kagari closes it. */
    Backend open(Context context) throws IOException;

    /** What a provider may know of the application. */
    interface Context {
        /** The game's data folder, which may not exist yet. */
        Path dataFolder();
    }
}
