import dev.kagari.backends.browser.BrowserProviders;
import org.jspecify.annotations.NullMarked;

/**
 * The backends whose bytes live in the player's browser, and the connection by which they reach it.
 *
 * @provides dev.kagari.api.storage.BackendProvider
 */
@NullMarked
module dev.kagari.backends.browser {
    requires dev.kagari.api;

    exports dev.kagari.browser;

    provides dev.kagari.api.storage.BackendProvider with
            BrowserProviders.LocalStorage,
            BrowserProviders.SessionStorage,
            BrowserProviders.IndexedDb,
            BrowserProviders.Opfs,
            BrowserProviders.PickedFolder;
}
