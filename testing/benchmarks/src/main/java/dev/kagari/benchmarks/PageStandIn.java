package dev.kagari.benchmarks;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A page's socket without the browser. */
final class PageStandIn implements WebSocket.Listener {
    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final StringBuilder partial = new StringBuilder();
    private final WebSocket socket;

    PageStandIn(URI address) throws InterruptedException {
        socket = HttpClient.newBuilder()
                .executor(Runnable::run)
                .build()
                .newWebSocketBuilder()
                .header("Origin", "http://" + address.getAuthority())
                .header("Cookie", "kagari=" + UUID.randomUUID())
                .buildAsync(URI.create("ws://" + address.getAuthority() + "/socket"), this)
                .join();
        nextMessage();
    }

    void command(String name, int number) throws InterruptedException {
        socket.sendText("1 " + name + " " + number + " ", true).join();
        nextMessage();
    }

    String nextMessage() throws InterruptedException {
        return requireNonNull(messages.poll(1, TimeUnit.MINUTES), "The server has fallen silent.");
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            messages.add(partial.toString());
            partial.setLength(0);
        }
        from.request(1);
        return null;
    }
}
