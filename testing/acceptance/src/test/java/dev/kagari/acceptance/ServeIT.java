package dev.kagari.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code kagari serve} from the packaged jars. The page itself is tested in kagari-web. */
@Timeout(120)
class ServeIT {
    @TempDir
    Path folder;

    /** Serves the ferry, and returns what a page hears, from its hello until one message has the wanted text. */
    private String hear(String wanted, Object... options) throws Exception {
        Path errors = folder.resolve("errors");
        Process process = Launch.kagari("serve", Project.FERRY, "--port", 0, "--data", folder)
                .with(options)
                .builder()
                .redirectError(errors.toFile())
                .start();
        try {
            var address = URI.create(process.inputReader(UTF_8).readLine());
            HttpClient client =
                    HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
            for (String file : List.of("", "stores.js", "media?name=river.png")) {
                assertThat(client.send(
                                        HttpRequest.newBuilder(address.resolve(file))
                                                .build(),
                                        HttpResponse.BodyHandlers.discarding())
                                .statusCode())
                        .isEqualTo(200);
            }
            var heard = new CompletableFuture<String>();
            client.newWebSocketBuilder()
                    .header("Origin", "http://" + address.getAuthority())
                    .buildAsync(URI.create("ws://" + address.getAuthority() + "/socket"), new WebSocket.Listener() {
                        private final StringBuilder all = new StringBuilder();

                        @Override
                        public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
                            if (all.append(text).indexOf(wanted) >= 0) {
                                heard.complete(all.toString());
                            }
                            socket.request(1);
                            return null;
                        }
                    })
                    .thenCompose(socket -> socket.sendText("1 hello 0 ", true))
                    .join();
            String all = heard.get();
            assertThat(errors).isEmptyFile();
            return all;
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void playerKeepsItsSavesInLocalStorageUnlessToldOtherwise() throws Exception {
        assertThat(hear("localStorage")).contains("game/player").doesNotContain("browser-");
        assertThat(hear("The bridge opens", "--preset", "novel")).doesNotContain("localStorage");
    }

    @Test
    void previewShowsTheFirstStepWithItsSeed() throws Exception {
        assertThat(hear("rendersRun", "--preview", "--seed", 7)).contains("The bridge opens", "\"seed\":\"7\"");
    }

    @Test
    void badCallsEndAtOnce() throws Exception {
        Launch.Result entry = Launch.kagari("serve", Project.FERRY, "--data", folder, "--entry", "nowhere")
                .run("");
        Launch.Result noBrowser = Launch.kagari("play", Project.FERRY, "--data", folder, "--preset", "web-small")
                .run("");

        assertThat(entry.status()).isEqualTo(2);
        assertThat(entry.err()).contains("no knot or stitch named \"nowhere\"");
        assertThat(noBrowser.status()).isEqualTo(2);
        assertThat(noBrowser.err()).contains("kagari serve");
    }
}
