package dev.kagari.web.visit;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.jspecify.annotations.Nullable;

/** One WebSocket of a page. It hands commands to the visit, and answers to whoever waits for them. */
public final class PageSocket implements Session.Listener.AutoDemanding {
    /** Tells the page to show the reason, and not to connect again by itself. */
    private static final int TURNED_AWAY = 4000;

    record Call(@Nullable Long id, String call, Object data) {}

    record Reply(
            long answers, @Nullable Object result, @Nullable String error) {}

    private final TabRegistry visits;
    private final @Nullable String browser;
    private final @Nullable String formerVisit;
    private final AtomicLong calls = new AtomicLong();
    private final Map<Long, CompletableFuture<String>> waiting = new ConcurrentHashMap<>();
    private volatile @Nullable Session session;
    private volatile @Nullable TabWorker visit;

    /** {@code browser} is null if the request had no cookie. */
    public PageSocket(TabRegistry visits, @Nullable String browser, @Nullable String formerVisit) {
        this.visits = visits;
        this.browser = browser;
        this.formerVisit = formerVisit;
    }

    @Override
    public void onWebSocketOpen(Session opened) {
        session = opened;
        if (browser == null) {
            reject("The game needs its cookie to know this browser. Allow cookies for this address, and reload.");
        } else {
            visit = visits.admit(browser, formerVisit, this).orElse(null);
        }
        if (session == null) {
            // It closed before it had its visit, which would otherwise count as present for ever.
            disconnect();
        }
    }

    @Override
    public void onWebSocketText(String text) {
        Message message = Message.parse(text).orElse(null);
        TabWorker own = visit;
        if (message == null) {
            reject("The page sent something that the server does not understand. Reload it.");
        } else if (message.name().equals(Message.REPLY)) {
            Optional.ofNullable(waiting.get(message.id())).ifPresent(call -> call.complete(message.text()));
        } else if (own != null && !own.submit(message, this)) {
            reject("The page sent more commands than the server can queue. Reload it.");
        }
    }

    @Override
    public void onWebSocketError(Throwable cause) {
        // A close follows each error, and is all that matters.
    }

    @Override
    public void onWebSocketClose(int status, String reason, Callback done) {
        disconnect();
        done.succeed();
    }

    static IOException closed() {
        return new IOException("the page has been closed.");
    }

    <T> void tell(PageCall<T> call, T data) {
        send(new Call(null, call.name(), data));
    }

    String ask(String name, Object data, Duration patience) throws IOException {
        long id = calls.incrementAndGet();
        var answer = new CompletableFuture<String>();
        waiting.put(id, answer);
        try {
            if (!send(new Call(id, name, data))) {
                throw closed();
            }
            return answer.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw closed();
        } catch (TimeoutException e) {
            throw new IOException("the page did not answer within " + patience.toSeconds() + " seconds.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the server is stopping.");
        } finally {
            waiting.remove(id);
        }
    }

    /** Returns false if the socket is closed. */
    boolean send(Object message) {
        Session open = session;
        if (open == null) {
            return false;
        }
        try {
            open.sendText(JSON.std.asString(message), Callback.from(() -> {}, failure -> open.disconnect()));
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void reject(String reason) {
        Session open = session;
        disconnect();
        if (open != null) {
            open.close(TURNED_AWAY, reason, Callback.NOOP);
        }
    }

    private void disconnect() {
        session = null;
        waiting.values().forEach(call -> call.completeExceptionally(closed()));
        TabWorker own = visit;
        visit = null;
        if (own != null) {
            visits.leave(own, this);
        }
    }
}
