package dev.kagari.web.player;

import dev.kagari.api.storage.StorageException;
import dev.kagari.browser.BrowserConnection;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.PageCall;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The browser backends' way to a visit's page.
 *
 * @param madeUpPlayer the name that keeps this browser's saves apart on the server. It is left out of the keys in the
 *     browser, where saves must be found again after the cookie is lost, or by another browser in a picked folder
 */
public record PageStores(Page page, @Nullable String madeUpPlayer) implements BrowserConnection {
    static final PageCall<String> STORE = new PageCall<>("store", String.class);

    /** What a page can send back in one message, with room for the words around it. */
    private static final int MOST_BYTES = 11 << 20;

    private static final Duration PATIENCE = Duration.ofSeconds(20);

    @Override
    public String exchange(String request) throws IOException {
        if (request.length() / 4 * 3 > MOST_BYTES) {
            throw new StorageException(
                    StorageException.Kind.FULL,
                    "The save is larger than the %s MiB that can pass to a browser and back. Wire a store on the server."
                            .formatted(MOST_BYTES >> 20));
        }
        return page.ask(
                STORE,
                madeUpPlayer == null ? request : request.replace("/player-" + madeUpPlayer, "/player"),
                PATIENCE);
    }
}
