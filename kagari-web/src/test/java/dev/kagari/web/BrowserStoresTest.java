package dev.kagari.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.microsoft.playwright.BrowserContext;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.browser.BrowserConnection;
import dev.kagari.testkit.BackendContract;
import dev.kagari.testkit.TestContext;
import dev.kagari.web.http.WebServer;
import dev.kagari.web.player.PageStores;
import dev.kagari.web.view.MediaFolder;
import dev.kagari.web.visit.Message;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.TabRegistry;
import dev.kagari.web.visit.TabSession;
import dev.kagari.web.visit.TabSessionFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The five backends in Chromium, over the server's own sockets. */
@InChromium
class BrowserStoresTest {
    private static final Key KEY = new Key("game/slots/0.save");
    private static final byte[] OLD = {1, 2, 3};
    private static final List<BrowserConnection> connections = new CopyOnWriteArrayList<>();

    private static WebServer server;
    private static BrowserContext profile;
    private static com.microsoft.playwright.Page tab;

    /** Seats that play nothing, and only give up their pages. */
    private static final class BareSessions implements TabSessionFactory {
        @Override
        public Welcome welcome() {
            return new Welcome("player", "Stores", "");
        }

        @Override
        public TabSession newSession(String browser, Page page, Executor turn) {
            connections.add(new PageStores(page, null));
            return new TabSession() {
                @Override
                public Object handle(Message command) throws IOException {
                    throw new IOException("Ready.");
                }

                @Override
                public void close() {}
            };
        }
    }

    @BeforeAll
    static void openTwoTabs(@TempDir Path folder) throws IOException {
        server = new WebServer(
                0, new MediaFolder(folder.resolve("none")), new TabRegistry(new BareSessions(), trouble -> {}));
        profile = Chromium.newProfile();
        for (int i = 0; i < 2; i++) {
            tab = profile.newPage();
            tab.navigate(server.address().toString());
            tab.getByText("Ready.").waitFor();
        }
        pickFolder();
    }

    @AfterAll
    static void close() throws IOException {
        profile.close();
        server.close();
    }

    private static void pickFolder() {
        tab.evaluate("async () => (await import('/stores.js')).openStores().grantFolder(true)");
    }

    private static Backend open(String type, String area, BrowserConnection connection) throws IOException {
        return ServiceLoader.load(BackendProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(provider -> provider.name().equals(type))
                .findFirst()
                .orElseThrow()
                .open(new TestContext(type, Path.of(""), Map.of("area", area), List.of(connection)));
    }

    private static Backend inOneTab(String type, String area) throws IOException {
        return open(type, area, connections.get(1));
    }

    /** Sends the calls to the two tabs in turn, so that the contract's races are between tabs. */
    private static Backend acrossTabs(String type) throws IOException {
        var calls = new AtomicInteger();
        return open(
                type,
                "",
                request -> connections.get(calls.incrementAndGet() % 2).exchange(request));
    }

    private static byte[] noise(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    private static void failsAs(StorageException.Kind kind, Callable<Object> call) {
        assertThatThrownBy(call::call)
                .isInstanceOfSatisfying(
                        StorageException.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }

    @Nested
    class LocalStorage extends BackendContract {
        @Override
        protected Backend open(Path dataFolder) throws IOException {
            return inOneTab("localStorage", "");
        }
    }

    @Nested
    class SessionStorage extends BackendContract {
        @Override
        protected Backend open(Path dataFolder) throws IOException {
            return inOneTab("sessionStorage", "");
        }
    }

    @Nested
    class IndexedDb extends BackendContract {
        @Override
        protected Backend open(Path dataFolder) throws IOException {
            return acrossTabs("indexedDB");
        }
    }

    @Nested
    class Opfs extends BackendContract {
        @Override
        protected Backend open(Path dataFolder) throws IOException {
            return acrossTabs("opfs");
        }
    }

    @Nested
    class PickedFolder extends BackendContract {
        @Override
        protected Backend open(Path dataFolder) throws IOException {
            return acrossTabs("pickedFolder");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"localStorage", "sessionStorage", "indexedDB", "opfs"})
    void fullQuotaFailsAsFullAndLeavesTheOldValueAndNoNewKey(String type) throws IOException {
        try (BrowserContext cramped = Chromium.newProfile()) {
            var page = cramped.newPage();
            page.navigate(server.address().toString());
            page.getByText("Ready.").waitFor();
            var quota = new JsonObject();
            quota.addProperty("origin", "http://" + server.address().getAuthority());
            quota.addProperty("quotaSize", 1 << 20);
            cramped.newCDPSession(page).send("Storage.overrideQuotaForOrigin", quota);
            Backend backend = open(type, "", connections.get(connections.size() - 1));
            backend.write(KEY, OLD);
            new Tab(page).fillLocalStorage().page().evaluate("sessionStorage.ballast = 'x'.repeat(5e6)");

            failsAs(StorageException.Kind.FULL, () -> backend.write(KEY, noise(2 << 20)));
            failsAs(StorageException.Kind.FULL, () -> backend.write(new Key("game/slots/1.save"), noise(2 << 20)));

            assertThat(backend.read(KEY).orElseThrow().bytes()).isEqualTo(OLD);
            assertThat(backend.list(new Key("game"))).containsExactly(KEY);
            assertThat(backend.read(new Key("game/slots/1.save"))).isEmpty();
        }
    }

    @Test
    void packedTextGivesBackEveryLength() throws IOException {
        Backend backend = inOneTab("localStorage", "lengths");
        for (int length = 0; length < 32; length++) {
            backend.write(KEY, noise(length));
            assertThat(backend.read(KEY).orElseThrow().bytes()).isEqualTo(noise(length));
        }
    }

    @Test
    void itemThatAnotherScriptOverwroteIsHandedOverAndNotTakenForAbsent() throws IOException {
        tab.evaluate("localStorage['kagari~~spoilt/game/slots/0.save'] = 'oops'");

        assertThat(inOneTab("localStorage", "spoilt").read(KEY).orElseThrow().bytes())
                .asString(UTF_8)
                .isEqualTo("oops");
        assertThat(inOneTab("localStorage", "other").read(KEY)).isEmpty();
    }

    @Test
    void folderThatIsGoneOrNoLongerPermittedIsNotTakenForEmpty() throws IOException {
        Backend backend = inOneTab("pickedFolder", "");
        backend.write(KEY, OLD);

        tab.evaluate("() => { FileSystemDirectoryHandle.prototype.queryPermission = async () => 'prompt'; }");
        failsAs(StorageException.Kind.DENIED, () -> backend.write(KEY, noise(9)));
        tab.evaluate("delete FileSystemDirectoryHandle.prototype.queryPermission");
        assertThat(backend.read(KEY).orElseThrow().bytes()).isEqualTo(OLD);

        tab.evaluate("async () => (await navigator.storage.getDirectory()).removeEntry('picked', { recursive: true })");
        try {
            failsAs(StorageException.Kind.DENIED, () -> backend.list(new Key("game")));
        } finally {
            pickFolder();
        }
    }

    @Test
    void valueTooLargeToComeBackIsNotSent() {
        failsAs(StorageException.Kind.FULL, () -> inOneTab("indexedDB", "").write(KEY, new byte[12 << 20]));
    }
}
