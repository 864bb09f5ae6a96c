package dev.kagari.backends.drives;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.kagari.backends.remote.Network;
import dev.kagari.backends.remote.RetryClock;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Waits on this machine for the browser to come back from one sign-in, and ignores every other request. */
final class RedirectListener implements AutoCloseable {
    private static final long POLL_MILLIS = 100;

    private final String state;
    private final RetryClock retryClock;
    private final Duration start;
    private final HttpServer server;
    // A browser opens spare connections, and one that stalls must not hold up the one that counts.
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final BlockingQueue<Map<String, String>> responses = new ArrayBlockingQueue<>(1);

    RedirectListener(int port, String state, RetryClock retryClock) throws IOException {
        this.state = state;
        this.retryClock = retryClock;
        start = retryClock.elapsed();
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
        } catch (BindException e) {
            throw new IOException(
                    "The sign-in cannot listen on port %s. Close the program that uses it, or set \"port\"."
                            .formatted(port),
                    e);
        }
        server.createContext("/", this::answer);
        server.setExecutor(threads);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    Optional<Map<String, String>> await(Duration patience) throws InterruptedIOException {
        try {
            Map<String, String> response = null;
            while (response == null && retryClock.elapsed().minus(start).compareTo(patience) < 0) {
                response = responses.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            }
            return Optional.ofNullable(response);
        } catch (InterruptedException e) {
            throw Network.interrupted();
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void answer(HttpExchange exchange) throws IOException {
        Optional<Map<String, String>> ours = Optional.of(Form.inQueryOf(exchange.getRequestURI()))
                .filter(fields -> MessageDigest.isEqual(
                        state.getBytes(UTF_8), fields.getOrDefault("state", "").getBytes(UTF_8)));
        byte[] page = ours.map(response -> "You can close this page, and go back to the game.")
                .orElse("This is not the sign-in that the game is waiting for.")
                .getBytes(UTF_8);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
            exchange.getResponseHeaders().set("Cache-Control", "no-store");
            exchange.sendResponseHeaders(ours.isPresent() ? 200 : 404, page.length);
            exchange.getResponseBody().write(page);
        } finally {
            // Only now, since the server stops as soon as this is known.
            ours.ifPresent(responses::offer);
        }
    }
}
