package dev.kagari.web;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.browser.BrowserConnection;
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
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Tab sessions that play nothing, and only give up their pages as stores. */
final class BareSessions implements TabSessionFactory {
    final List<BrowserConnection> connections = new CopyOnWriteArrayList<>();
    final Semaphore greetings = new Semaphore(0);

    WebServer serve(Path folder) throws IOException {
        return new WebServer(0, new MediaFolder(folder.resolve("none")), new TabRegistry(this, trouble -> {}));
    }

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
                greetings.release();
                throw new IOException("Ready.");
            }

            @Override
            public void close() {}
        };
    }

    static Backend open(String type, String area, BrowserConnection connection) throws IOException {
        return ServiceLoader.load(BackendProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(provider -> provider.name().equals(type))
                .findFirst()
                .orElseThrow()
                .open(new TestContext(type, Path.of(""), Map.of("area", area), List.of(connection)));
    }

    Backend inOneTab(String type, String area) throws IOException {
        return open(type, area, connections.get(1));
    }

    /** Sends the calls to the two tabs in turn, so that the contract's races are between tabs. */
    Backend acrossTabs(String type) throws IOException {
        var calls = new AtomicInteger();
        return open(
                type,
                "",
                request -> connections.get(calls.incrementAndGet() % 2).exchange(request));
    }
}
