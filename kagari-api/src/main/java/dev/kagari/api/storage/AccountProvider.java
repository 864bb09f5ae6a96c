package dev.kagari.api.storage;

import java.io.IOException;
import java.net.URI;
import java.util.function.Consumer;

/** Offers a backend that is in an account of the player's. */
public interface AccountProvider extends BackendProvider {
    /**
     * Waits for the player to sign in, and keeps what the backend needs from then on.
     *
     * @param browser shows the player the service's page, and returns without waiting
     */
    void signIn(Context context, Consumer<URI> browser) throws IOException;

    @Override
    default boolean isRemote() {
        return true;
    }
}
