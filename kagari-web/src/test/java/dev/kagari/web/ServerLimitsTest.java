package dev.kagari.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Start;
import dev.kagari.web.visit.Page;
import dev.kagari.web.visit.TabRegistry;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What the server refuses. None of this needs a browser. */
@Timeout(60)
class ServerLimitsTest {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    @TempDir
    Path folder;

    private Path story;
    private StoryServer server;
    private String host;

    /** A page's socket, which keeps what it is sent and why it was closed. */
    private final class Visitor implements WebSocket.Listener {
        final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        final WebSocket socket;

        Visitor(String cookie) {
            socket = CLIENT.newWebSocketBuilder()
                    .header("Origin", "http://" + host)
                    .header("Cookie", cookie)
                    .buildAsync(URI.create("ws://" + host + "/socket"), this)
                    .join();
        }

        Visitor() throws InterruptedException {
            this("kagari=" + UUID.randomUUID());
            assertThat(heard.take()).contains("welcome");
        }

        String say(String message) throws InterruptedException {
            var unused = socket.sendText(message, true);
            return heard.take();
        }

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
            heard.add(text.toString());
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
            heard.add("closed " + status + " " + reason);
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            heard.add("closed " + error);
        }
    }

    @BeforeEach
    void serve() throws IOException {
        story = Files.writeString(
                Files.createDirectory(folder.resolve("story")).resolve("ask.kagari"),
                "#[entry] fn A() { ask!(id = \"name\", \"Who?\"); }");
        Files.writeString(story.resolveSibling("song.ogg"), "0123456789");
        server = StoryServer.play(
                Kagari.builder().game("limits").backend("memory").autoSlots(0), Serving.of(story));
        host = server.address().getAuthority();
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    /** The JDK's client would not send another Host. */
    private String request(String line, String... headers) throws IOException {
        try (var socket =
                new Socket(server.address().getHost(), server.address().getPort())) {
            String text = line + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(text.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private String media(String name, String header) throws IOException {
        return request("GET /media?name=" + URLEncoder.encode(name, UTF_8), "Host: " + host, header);
    }

    @Test
    void pageComesWithAStrictPolicyAndACookieThatScriptsCannotRead() throws IOException {
        assertThat(host).startsWith("127.0.0.1:");
        assertThat(request("GET /", "Host: " + host))
                .startsWith("HTTP/1.1 200")
                .contains("default-src 'none'; script-src 'self';", "frame-ancestors 'none'", "HttpOnly")
                .doesNotContain("unsafe", "Jetty");
        assertThat(request("GET /", "Host: " + host, "Sec-Fetch-Dest: image")).doesNotContain("Set-Cookie");
    }

    @Test
    void otherHostsOriginsAndMethodsAreRefused() throws IOException {
        assertThat(request("GET /", "Host: game.example")).startsWith("HTTP/1.1 403");
        assertThat(request("GET /", "Host: " + host.replace("127.0.0.1", "localhost")))
                .contains("Location: " + server.address());
        assertThat(request("POST /", "Host: " + host)).startsWith("HTTP/1.1 405");
        for (String origin :
                List.of("Origin: http://game.example", "Origin: http://127.0.0.1:1", "Origin: null", "X-No: origin")) {
            assertThat(request("GET /socket", "Host: " + host, origin, "Upgrade: websocket", "Connection: Upgrade"))
                    .startsWith("HTTP/1.1 403");
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A link needs a privilege")
    void onlyMediaUnderTheStorysFolderAreServed() throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.png"), "private");
        Files.writeString(story.resolveSibling(".hidden.png"), "private");
        Files.createSymbolicLink(story.resolveSibling("link.png"), outside);
        Files.createSymbolicLink(story.resolveSibling("source.png"), story);

        assertThat(media("song.ogg", "Accept: */*"))
                .contains("audio/ogg", "sandbox")
                .endsWith("0123456789");
        assertThat(media("song.ogg", "Range: bytes=2-4"))
                .contains("206", "bytes 2-4/10")
                .endsWith("\r\n234");
        assertThat(media("song.ogg", "Range: bytes=20-")).startsWith("HTTP/1.1 416");
        for (String name : List.of(
                "ask.kagari",
                "../outside.png",
                outside.toString(),
                "link.png",
                "source.png",
                ".hidden.png",
                "",
                "a\0.png")) {
            assertThat(media(name, "Accept: */*")).as(name).startsWith("HTTP/1.1 404");
        }
        assertThat(request("GET /module-info.class", "Host: " + host)).startsWith("HTTP/1.1 404");
        assertThat(request("GET /media?name=%zz", "Host: " + host))
                .startsWith("HTTP/1.1 400")
                .doesNotContain("org.eclipse", "Exception");
    }

    @Test
    void badCommandIsAnsweredAndTheGameGoesOn() throws InterruptedException {
        var visitor = new Visitor();

        assertThat(visitor.say("1 dance 0 ")).contains("no command");
        assertThat(visitor.say("2 choose 7 ")).contains("nothing to choose");
        assertThat(visitor.say("3 answer 0 " + "x".repeat(1001))).contains("up to 1000 characters");
        assertThat(visitor.say("4 load 0 ../0")).contains("is not a slot");
        assertThat(visitor.say("5 answer 0 Ann")).contains("\"at\":\"end\"");
        assertThat(visitor.say("{}")).startsWith("closed 4000");
    }

    @Test
    void oversizedMessageClosesTheSocket() throws InterruptedException {
        assertThat(new Visitor().say("1 import 0 " + "A".repeat(Page.MOST_CHARACTERS)))
                .startsWith("closed");
    }

    @Test
    void browserWithoutACookieIsToldWhy() throws InterruptedException {
        assertThat(new Visitor("other=1").heard.take()).contains("Allow cookies");
    }

    @Test
    void gamesAreLimitedAndOneWhoseTabIsClosedMakesRoom() throws InterruptedException {
        var visitors = new ArrayList<Visitor>();
        while (visitors.size() < TabRegistry.MOST) {
            visitors.add(new Visitor());
        }
        assertThat(new Visitor("kagari=" + UUID.randomUUID()).heard.take()).contains("no room");

        assertThat(visitors.get(0).say("goodbye")).startsWith("closed");

        assertThat(new Visitor().say("1 hello 0 ")).contains("Who?");
    }

    @Test
    void takenPortIsAClearError() {
        assertThatThrownBy(() -> StoryServer.preview(
                        Kagari.builder(),
                        new Serving(
                                story,
                                server.address().getPort(),
                                any -> Start.random(),
                                null,
                                "",
                                List.of(),
                                trouble -> {})))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("choose another port");
    }
}
