package dev.kagari.web.http;

import static java.util.Objects.requireNonNullElse;

import dev.kagari.web.view.MediaFolder;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.PageSocket;
import dev.kagari.web.visit.TabRegistry;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;

/** Jetty on the loopback address: the page, the story's media, and the page's socket. */
public final class WebServer implements Closeable {
    static final String HOST = "127.0.0.1";
    private static final int MOST_THREADS = 32;
    private static final int MOST_UNSENT_MESSAGES = 256;

    private final Server server = new Server(new QueuedThreadPool(MOST_THREADS, 2));
    private final TabRegistry visits;
    private final URI address;

    public WebServer(int port, MediaFolder media, TabRegistry visits) throws IOException {
        this.visits = visits;
        var http = new HttpConfiguration();
        http.setSendServerVersion(false);
        var connector = new ServerConnector(server, 1, 1, new HttpConnectionFactory(http));
        connector.setHost(HOST);
        connector.setPort(port);
        server.addConnector(connector);
        WebSocketUpgradeHandler socket = WebSocketUpgradeHandler.from(server, this::configure);
        socket.setHandler(new Handler.Sequence(new MediaHandler(media), new PageFiles()));
        server.setHandler(new SameOriginFilter(socket));
        try {
            server.start();
        } catch (Exception e) {
            close();
            throw new IOException(
                    "Cannot listen on port %s: %s. Stop what is using it, or choose another port; a browser keeps separate saves for each."
                            .formatted(port, requireNonNullElse(e.getCause(), e).getMessage()),
                    e);
        }
        address = URI.create("http://" + HOST + ":" + connector.getLocalPort() + "/");
    }

    public URI address() {
        return address;
    }

    public void join() throws InterruptedException {
        server.join();
    }

    @Override
    public void close() throws IOException {
        visits.close();
        try {
            server.stop();
        } catch (Exception e) {
            throw new IOException("The server did not stop: " + e.getMessage(), e);
        }
    }

    private void configure(ServerWebSocketContainer sockets) {
        sockets.setMaxTextMessageSize(Page.MOST_CHARACTERS);
        sockets.setMaxBinaryMessageSize(1);
        sockets.setMaxOutgoingFrames(MOST_UNSENT_MESSAGES);
        // A reader may pause for hours, and on one machine a lost peer is noticed at once.
        sockets.setIdleTimeout(Duration.ZERO);
        sockets.addMapping("/socket", (request, response, callback) -> {
            // Compressing for the loopback only costs time, and would let a small message grow large.
            response.setExtensions(List.of());
            return new PageSocket(
                    visits,
                    BrowserCookie.browserOf(request).orElse(null),
                    Request.extractQueryParameters(request).getValue("visit"));
        });
    }
}
