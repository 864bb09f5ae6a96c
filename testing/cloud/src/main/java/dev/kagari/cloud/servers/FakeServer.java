package dev.kagari.cloud.servers;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.kagari.api.storage.Backend;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** A service on a loopback port that follows its vendor's documents, and fails where a test tells it to. */
public abstract class FakeServer implements AutoCloseable {
    /** Just over the default timeout. */
    private static final Duration SILENCE = Duration.ofSeconds(7);
    /** Over the time that a small exchange may take, however it moves. */
    private static final Duration LONG_SILENCE = Duration.ofSeconds(13);

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    public final ManualRetryClock retryClock = new ManualRetryClock();
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final List<Rule> rules = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private HttpServer server;
    private int port;

    /** What a request is for. */
    public enum Purpose {
        READ,
        WRITE,
        DELETE,
        LIST,
        OTHER
    }

    /** Stands in for the service's answer. The service acts only if it is asked. */
    @FunctionalInterface
    public interface Mishap {
        Answer instead(Callable<Answer> service) throws Exception;
    }

    private record Rule(Predicate<Call> applies, AtomicInteger left, Mishap mishap) {}

    @SuppressWarnings("this-escape") // Nobody knows the port until the subclass has been made.
    protected FakeServer() {
        start();
    }

    /** Opens the backend on this server, as a device with this data folder would. */
    public abstract Backend open(Path dataFolder) throws IOException;

    public abstract Purpose purposeOf(Call call);

    public abstract Answer throttled();

    public abstract Answer full();

    public abstract Answer denied();

    public abstract Answer unauthorised();

    /** All that must never be shown. */
    public abstract List<String> secrets();

    /** Called for one request at a time. */
    protected abstract Answer answer(Call call) throws IOException;

    public final URI address() {
        return URI.create("http://127.0.0.1:" + port);
    }

    public final void on(Predicate<Call> applies, int times, Mishap mishap) {
        rules.add(new Rule(applies, new AtomicInteger(times), mishap));
    }

    public final void once(Purpose purpose, Mishap mishap) {
        on(call -> purposeOf(call) == purpose, 1, mishap);
    }

    public final void always(Purpose purpose, Mishap mishap) {
        on(call -> purposeOf(call) == purpose, Integer.MAX_VALUE, mishap);
    }

    /** For every request but those for tokens. */
    public final void always(Mishap mishap) {
        on(call -> !call.path().endsWith("/token"), Integer.MAX_VALUE, mishap);
    }

    public final void recover() {
        rules.clear();
    }

    public final List<Call> calls() {
        return List.copyOf(calls);
    }

    public final List<Call> calls(Purpose purpose) {
        return calls.stream().filter(call -> purposeOf(call) == purpose).toList();
    }

    /** Starts to listen, on the same port as before. */
    public final void start() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        port = server.getAddress().getPort();
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    public final void stop() {
        server.stop(0);
    }

    @Override
    public final void close() {
        stop();
        threads.shutdownNow();
    }

    protected final TestContext context(Path dataFolder) {
        return new TestContext("cloud", dataFolder, Map.of("endpoint", address().toString()), List.of(retryClock));
    }

    private void handle(HttpExchange exchange) throws IOException {
        var call = new Call(
                exchange.getRequestMethod(),
                exchange.getRequestURI(),
                exchange.getRequestHeaders(),
                exchange.getRequestBody().readAllBytes());
        calls.add(call);
        Mishap mishap = rules.stream()
                .filter(rule -> rule.applies().test(call) && rule.left().getAndDecrement() > 0)
                .map(Rule::mishap)
                .findFirst()
                .orElse(Callable::call);
        Answer answer;
        try {
            answer = mishap.instead(() -> answerInTurn(call));
        } catch (Exception e) {
            // A status that no backend retries, so that the test fails.
            answer = Answer.of(418, e.toString());
        }
        deliver(answer, exchange);
    }

    private synchronized Answer answerInTurn(Call call) throws IOException {
        return answer(call);
    }

    private void deliver(Answer answer, HttpExchange exchange) throws IOException {
        answer.headers().forEach(exchange.getResponseHeaders()::set);
        boolean bodiless = exchange.getRequestMethod().equals("HEAD") || answer.status() == 204;
        byte[] body = bodiless ? new byte[0] : answer.body();
        switch (answer.delivery()) {
            case WHOLE -> {
                exchange.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
                exchange.close();
            }
            case HANG_UP -> throw new IOException("hanging up");
            case SILENCE -> retryClock.advance(SILENCE);
            case HALF_THEN_HANG_UP -> {
                sendHalf(answer, exchange);
                throw new IOException("hanging up");
            }
            case HALF_THEN_SILENCE -> {
                sendHalf(answer, exchange);
                retryClock.advance(LONG_SILENCE);
            }
            case WITHOUT_END -> {
                exchange.sendResponseHeaders(answer.status(), 0);
                while (!Thread.currentThread().isInterrupted()) {
                    exchange.getResponseBody().write(new byte[1 << 16]);
                }
            }
        }
    }

    private static void sendHalf(Answer answer, HttpExchange exchange) throws IOException {
        exchange.sendResponseHeaders(answer.status(), answer.body().length);
        exchange.getResponseBody().write(answer.body(), 0, answer.body().length / 2);
        exchange.getResponseBody().flush();
    }
}
