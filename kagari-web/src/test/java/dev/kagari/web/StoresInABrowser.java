package dev.kagari.web;

import dev.kagari.api.storage.Backend;
import dev.kagari.testkit.BackendContract;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;

/** The contract on the four stores that every browser has. Two tabs take turns at those that check writes atomically. */
abstract class StoresInABrowser {
    /** With two tabs connected. */
    abstract BareSessions sessions();

    @Nested
    class LocalStorage extends BackendContract {
        @Override
        protected Backend open(Path dataFolder) throws IOException {
            return sessions().inOneTab("localStorage", "");
        }
    }

    @Nested
    class SessionStorage extends BackendContract {
        @Override
        protected Backend open(Path dataFolder) throws IOException {
            return sessions().inOneTab("sessionStorage", "");
        }
    }

    @Nested
    class IndexedDb extends BackendContract {
        @Override
        protected Backend open(Path dataFolder) throws IOException {
            return sessions().acrossTabs("indexedDB");
        }
    }

    @Nested
    class Opfs extends BackendContract {
        @Override
        protected Backend open(Path dataFolder) throws IOException {
            return sessions().acrossTabs("opfs");
        }
    }
}
