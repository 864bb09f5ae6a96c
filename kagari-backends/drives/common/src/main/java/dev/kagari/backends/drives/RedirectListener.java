package dev.kagari.backends.drives;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.id.State;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.kagari.backends.remote.Network;
import dev.kagari.backends.remote.RetryClock;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Waits on this machine for the browser to come back from one sign-in, and ignores every other request. */
final class RedirectListener implements AutoCloseable {
    private static final long POLL_MILLIS = 100;

    private final State state;
    private final RetryClock retryClock;
    private final Duration start;
    private final HttpServer server;
    // A browser opens spare connections, and one that stalls must not hold up the one that counts.
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final BlockingQueue<AuthorizationResponse> responses = new ArrayBlockingQueue<>(1);

    RedirectListener(int port, State state, RetryClock retryClock) throws IOException {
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

    Optional<AuthorizationResponse> await(Duration patience) throws InterruptedIOException {
        try {
            AuthorizationResponse response = null;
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
        Optional<AuthorizationResponse> ours = parse(exchange.getRequestURI());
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

    private Optional<AuthorizationResponse> parse(URI address) {
        try {
            return Optional.of(AuthorizationResponse.parse(URI.create("http://localhost/?" + address.getRawQuery())))
                    .filter(response -> state.equals(response.getState()));
        } catch (ParseException | IllegalArgumentException stray) {
            return Optional.empty();
        }
    }
}
