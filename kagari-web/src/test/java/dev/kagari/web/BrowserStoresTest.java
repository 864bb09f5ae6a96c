package dev.kagari.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.microsoft.playwright.BrowserContext;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.testkit.BackendContract;
import dev.kagari.web.http.WebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The five backends in Chromium, over the server's own sockets. */
@InChromium
class BrowserStoresTest extends StoresInABrowser {
    private static final Key KEY = new Key("game/slots/0.save");
    private static final byte[] OLD = {1, 2, 3};
    private static final BareSessions sessions = new BareSessions();

    private static WebServer server;
    private static BrowserContext profile;
    private static com.microsoft.playwright.Page tab;

    @BeforeAll
    static void openTwoTabs(@TempDir Path folder) throws IOException {
        server = sessions.serve(folder);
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

    @Override
    BareSessions sessions() {
        return sessions;
    }

    @Nested
    class PickedFolder extends BackendContract {
        @Override
        protected Backend open(Path dataFolder) throws IOException {
            return sessions.acrossTabs("pickedFolder");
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
            Backend backend = BareSessions.open(type, "", sessions.connections.get(sessions.connections.size() - 1));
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
        Backend backend = sessions.inOneTab("localStorage", "lengths");
        for (int length = 0; length < 32; length++) {
            backend.write(KEY, noise(length));
            assertThat(backend.read(KEY).orElseThrow().bytes()).isEqualTo(noise(length));
        }
    }

    @Test
    void itemThatAnotherScriptOverwroteIsHandedOverAndNotTakenForAbsent() throws IOException {
        tab.evaluate("localStorage['kagari~~spoilt/game/slots/0.save'] = 'oops'");

        assertThat(sessions.inOneTab("localStorage", "spoilt")
                        .read(KEY)
                        .orElseThrow()
                        .bytes())
                .asString(UTF_8)
                .isEqualTo("oops");
        assertThat(sessions.inOneTab("localStorage", "other").read(KEY)).isEmpty();
    }

    @Test
    void folderThatIsGoneOrNoLongerPermittedIsNotTakenForEmpty() throws IOException {
        Backend backend = sessions.inOneTab("pickedFolder", "");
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
        failsAs(
                StorageException.Kind.FULL,
                () -> sessions.inOneTab("indexedDB", "").write(KEY, new byte[12 << 20]));
    }
}
