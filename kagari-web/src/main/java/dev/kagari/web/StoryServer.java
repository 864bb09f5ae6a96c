package dev.kagari.web;

import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.StoryException;
import dev.kagari.api.preview.Studio;
import dev.kagari.api.story.Story;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Store;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.web.http.WebServer;
import dev.kagari.web.player.PlayerServer;
import dev.kagari.web.preview.PreviewServer;
import dev.kagari.web.preview.StoryWatcher;
import dev.kagari.web.view.MediaFolder;
import dev.kagari.web.visit.TabRegistry;
import dev.kagari.web.visit.TabSessionFactory;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.function.Function;

/** A story that is being served to browsers on this machine. */
public final class StoryServer implements Closeable {
    private final WebServer server;
    private final Closeable shared;
    private final Thread exitHook;

    private StoryServer(Serving serving, Function<MediaFolder, TabSessionFactory> sessions, Closeable shared)
            throws IOException {
        this.shared = shared;
        try {
            var media = new MediaFolder(serving.story());
            var visits = new TabRegistry(sessions.apply(media), serving.trouble());
            server = new WebServer(serving.port(), media, visits);
            // Kagari saves at exit by itself, but only a page would hear of a failure, and that may be closed.
            exitHook = new Thread(visits::close, "kagari-server-exit");
            Runtime.getRuntime().addShutdownHook(exitHook);
        } catch (IOException | RuntimeException e) {
            shared.close();
            throw e;
        }
    }

    /**
     * Serves the player, with the builder's wiring.
     *
     * @throws StoryException if the story is invalid, or cannot start as told
     * @throws IOException if the port is taken, or a store on the server cannot be opened
     */
    public static StoryServer play(Kagari.Builder builder, Serving serving) throws IOException {
        Story story = startable(builder.studio(), serving);
        Players players = builder.openForPlayers();
        return new StoryServer(serving, media -> new PlayerServer(players, story, serving, media), players);
    }

    /** Serves the author's preview, which follows the story's files and opens no storage. A story that is invalid as it
     * is written is served all the same, and the page shows its errors.
     */
    public static StoryServer preview(Kagari.Builder builder, Serving serving) throws IOException {
        Studio studio = builder.studio();
        try {
            startable(studio, serving);
        } catch (StoryException e) {
            boolean isMendedByAnEdit =
                    e.kind() == StoryException.Kind.INVALID || e.kind() == StoryException.Kind.RUNTIME;
            if (!isMendedByAnEdit || !Files.isRegularFile(serving.story())) {
                throw e;
            }
            serving.trouble().accept(e.getMessage());
        }
        var drafts = new StoryWatcher(studio, serving);
        return new StoryServer(serving, media -> new PreviewServer(studio, drafts, serving, media), drafts);
    }

    /**
     * The preset {@code web-large}, synced with the data folder. The game writes to the folder first, since a browser may evict
     * its storage and a closed tab can take no write.
     */
    public static Wiring defaultWiring() {
        Store both = Store.synced("default", Store.of("folder", "filesystem"), Store.of("browser", "localStorage"));
        return Wiring.from("web-large")
                .autosave(Pipe.debounced(Duration.ofMillis(200), Pipe.stripHistory(Pipe.singleSlot(both))))
                .manualSlots(both, 8);
    }

    public URI address() {
        return server.address();
    }

    /** Waits until the server is closed. */
    public void join() throws InterruptedException {
        server.join();
    }

    /** Autosaves each game while its page is still connected, and then stops. Safe to repeat. */
    @Override
    public void close() throws IOException {
        try (shared) {
            server.close();
            Runtime.getRuntime().removeShutdownHook(exitHook);
        } catch (IllegalStateException e) {
            // The program is already exiting, and the hook will find nothing to do.
        }
    }

    /** So that a wrong entry or argument is told to whoever typed it, and not to each page. */
    private static Story startable(Studio studio, Serving serving) {
        Story story = studio.readStory(serving.story());
        studio.preview(story, serving.start().apply(story));
        return story;
    }
}
