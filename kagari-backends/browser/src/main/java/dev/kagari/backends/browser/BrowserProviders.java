package dev.kagari.backends.browser;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.storage.Key;
import dev.kagari.api.wiring.Setting;
import dev.kagari.browser.BrowserConnection;
import java.util.List;

/** One provider for each of a browser's stores. */
public final class BrowserProviders {
    private static final Setting<String> AREA = Setting.text(
                    "area", "A name that keeps this backend's saves apart from those of another of its type.")
            .orElse("");

    private BrowserProviders() {}

    /** {@code localStorage}. */
    public static final class LocalStorage extends InBrowser {
        public LocalStorage() {
            super(
                    BrowserStore.LOCAL_STORAGE,
                    "Keeps saves in the browser's local storage, which holds a few megabytes.");
        }
    }

    /** {@code sessionStorage}. */
    public static final class SessionStorage extends InBrowser {
        public SessionStorage() {
            super(BrowserStore.SESSION_STORAGE, "Keeps saves in one browser tab until it is closed.");
        }
    }

    /** {@code indexedDB}. */
    public static final class IndexedDb extends InBrowser {
        public IndexedDb() {
            super(BrowserStore.INDEXED_DB, "Keeps saves in the browser's database, which has room for large ones.");
        }
    }

    /** {@code opfs}. */
    public static final class Opfs extends InBrowser {
        public Opfs() {
            super(BrowserStore.OPFS, "Keeps saves as files in the browser's private file system.");
        }
    }

    /** {@code pickedFolder}. */
    public static final class PickedFolder extends InBrowser {
        public PickedFolder() {
            super(BrowserStore.PICKED_FOLDER, "Keeps saves as files in a folder that the player picks in the browser.");
        }
    }

    private abstract static class InBrowser implements BackendProvider {
        private final BrowserStore store;
        private final String description;

        InBrowser(BrowserStore store, String description) {
            this.store = store;
            this.description = description;
        }

        @Override
        public String name() {
            return store.id;
        }

        @Override
        public String description() {
            return description;
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(AREA);
        }

        @Override
        public boolean livesForOneVisit() {
            return true;
        }

        @Override
        public Backend open(Context context) {
            String area = context.get(AREA);
            if (!area.isEmpty() && !Key.isSegment(area)) {
                throw new IllegalArgumentException(
                        "\"area\" must be lower-case letters and digits, with hyphens between.");
            }
            BrowserConnection page = context.host(BrowserConnection.class)
                    .orElseThrow(() -> new IllegalArgumentException(store.id
                            + " keeps saves in a browser, and none is connected."
                            + " Use `kagari serve`, or provide a BrowserConnection."));
            return new BrowserBackend(store, area, page);
        }
    }
}
