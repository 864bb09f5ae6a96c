package dev.kagari.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;

/**
 * The way to one page, for the backends that keep their bytes there. Give it to Kagari with {@code provide}.
 *
 * <p>The page loads {@link #pageModule}, calls its {@code openStores()}, and passes each request to the {@code answer}
 * of the result. Requests and replies are plain ASCII.
 */
@FunctionalInterface
public interface BrowserConnection {
    /**
     * Hands a request to the page and waits for its reply. Several threads may call it at once.
     *
     * @throws IOException if the page is gone or does not reply in time
     */
    String exchange(String request) throws IOException;

    /** The source of the ES module that the page needs. It imports nothing. */
    static String pageModule() throws IOException {
        try (InputStream source = requireNonNull(BrowserConnection.class.getResourceAsStream("stores.js"))) {
            return new String(source.readAllBytes(), UTF_8);
        }
    }
}
