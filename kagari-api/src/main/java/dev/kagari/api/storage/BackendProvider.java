package dev.kagari.api.storage;

import dev.kagari.api.wiring.Provider;
import java.io.IOException;

/** Offers one kind of backend. */
public interface BackendProvider extends Provider {
    /** Opens the backend. Kagari closes it. If this fails for a branch of a tee, it is tried again at each use. */
    Backend open(Context context) throws IOException;
}
