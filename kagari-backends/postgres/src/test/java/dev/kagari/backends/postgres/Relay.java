package dev.kagari.backends.postgres;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;

/** Stands between a backend and the test's server, and loses or holds up one statement that has a given text in it. */
final class Relay implements Closeable {
    @FunctionalInterface
    interface Action {
        void run() throws Exception;
    }

    @FunctionalInterface
    private interface Fate {
        void befall(byte[] statement, Socket client, Socket server) throws Exception;
    }

    private record Plan(String text, Fate fate) {}

    // ReadyForQuery, outside a transaction.
    private static final String DONE = "Z\0\0\0\5I";
    // BackendKeyData, which the ID of the server's process follows.
    private static final String KEY_DATA = "K\0\0\0\14";

    private final ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicReference<Plan> plan = new AtomicReference<>();
    private final Map<Socket, CompletableFuture<Void>> muted = new ConcurrentHashMap<>();
    private final int serverPort;
    private volatile boolean posesAsAPooler;

    Relay(int serverPort) throws IOException {
        this.serverPort = serverPort;
        run(() -> {
            while (true) {
                connect(listener.accept());
            }
        });
    }

    String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + listener.getLocalPort() + "/" + database;
    }

    /** From now on it hides the IDs of the server's processes. */
    void poseAsAPooler() {
        posesAsAPooler = true;
    }

    /** The server commits the statement, something else happens, and then the connection breaks without a reply. */
    CompletableFuture<Void> loseTheReplyTo(String text, Action meanwhile) {
        var lost = new CompletableFuture<Void>();
        plan.set(new Plan(text, (statement, client, server) -> {
            deliver(statement, server);
            meanwhile.run();
            lost.complete(null);
            client.close();
        }));
        return lost;
    }

    /** The connection breaks. The statement reaches the server only when the action that this returns is run. */
    Action holdUp(String text) {
        var released = new CompletableFuture<Void>();
        var delivered = new CompletableFuture<Void>();
        plan.set(new Plan(text, (statement, client, server) -> {
            client.close();
            released.get();
            deliver(statement, server);
            delivered.complete(null);
        }));
        return () -> {
            released.complete(null);
            delivered.get();
        };
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private void connect(Socket client) throws IOException {
        var server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
        run(() -> {
            try (client;
                    server) {
                for (byte[] sent = next(client); sent.length > 0; sent = next(client)) {
                    Plan due = plan.get();
                    if (due != null && text(sent).contains(due.text()) && plan.compareAndSet(due, null)) {
                        due.fate().befall(sent, client, server);
                        return;
                    }
                    server.getOutputStream().write(sent);
                }
            }
        });
        run(() -> {
            for (byte[] reply = next(server); reply.length > 0; reply = next(server)) {
                if (posesAsAPooler && text(reply).contains(KEY_DATA)) {
                    reply[text(reply).indexOf(KEY_DATA) + KEY_DATA.length()] ^= 1;
                }
                if (!muted.containsKey(server)) {
                    client.getOutputStream().write(reply);
                } else if (text(reply).endsWith(DONE)) {
                    muted.get(server).complete(null);
                }
            }
        });
    }

    private void deliver(byte[] statement, Socket server) throws Exception {
        muted.put(server, new CompletableFuture<>());
        server.getOutputStream().write(statement);
        muted.get(server).get();
    }

    private void run(Action action) {
        var unused = threads.submit(() -> {
            action.run();
            return action;
        });
    }

    private static byte[] next(Socket from) throws IOException {
        byte[] buffer = new byte[1 << 16];
        return Arrays.copyOf(buffer, Math.max(0, from.getInputStream().read(buffer)));
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }
}
