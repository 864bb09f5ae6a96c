package dev.kagari.api.storage;

import dev.kagari.api.wiring.Provider;
import java.io.IOException;

/** Offers one kind of backend. */
public interface BackendProvider extends Provider {
    /** Opens the backend. Kagari closes it. If this fails for a branch of a tee, it is tried again at each use. */
    Backend open(Context context) throws IOException;

    /** Whether the store is outside the data folder, where only the game's name tells its saves from another's. */
    default boolean isRemote() {
        return false;
    }

    /** Whether each {@linkplain dev.kagari.api.Players visit} needs a backend of its own, as a browser does. */
    default boolean livesForOneVisit() {
        return false;
    }
}
