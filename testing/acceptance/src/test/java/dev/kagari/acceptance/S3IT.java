package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.cloud.servers.Answer;
import dev.kagari.cloud.servers.FakeS3;
import dev.kagari.cloud.servers.S3Proxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The s3 backend through the packaged command. */
@Timeout(240)
class S3IT {
    @TempDir
    Path folder;

    private Path wiring(Object endpoint, String accessKey) throws IOException {
        return Files.writeString(folder.resolve("wiring.yaml"), """
                game: ferry
                backends:
                  default: {type: s3, endpoint: "%s", region: auto, bucket: saves, accessKey: %s, secretKey: "${SECRET}"}
                """.formatted(endpoint, accessKey));
    }

    private Launch play(Path wiring, String device, String secret) {
        return Launch.kagari("play", Project.FERRY, "--json", "--config", wiring, "--data", folder.resolve(device))
                .withVariable("SECRET", secret);
    }

    @Test
    @EnabledIfEnvironmentVariable(named = S3Proxy.JAR, matches = ".+")
    void saveLoadsOnAnotherDeviceWhichCarriesOnAfterTheServerIsKilled() throws Exception {
        try (var server = new S3Proxy(folder)) {
            Path wiring = wiring(server.address(), S3Proxy.ACCESS_KEY);
            Launch.Result first = play(wiring, "first", S3Proxy.SECRET_KEY).run("next\nsave 0\n");
            assertThat(first.err()).isEmpty();
            assertThat(first.replies()).allMatch(reply -> reply.is("ok"));
            String saved = first.replies().get(2).text("position", "text");

            try (Launch.Talk game = play(wiring, "second", S3Proxy.SECRET_KEY).talk()) {
                assertThat(game.ask("load 0").text("position", "text")).isEqualTo(saved);
                assertThat(game.ask("load 1").text("error", "cause")).isEqualTo("empty-slot");

                server.kill();
                for (String command : List.of("load 0", "load 1", "save 1")) {
                    assertThat(game.ask(command).text("error", "cause"))
                            .as(command)
                            .isEqualTo("storage");
                }
                assertThat(game.ask("next").is("ok")).isTrue();

                server.start();
                for (String command : List.of("save 1", "flush", "load 1")) {
                    assertThat(game.ask(command).is("ok")).as(command).isTrue();
                }
                assertThat(game.ask("load 0").text("position", "text")).isEqualTo(saved);
            }
        }
    }

    @Test
    void noKeyShowsInTheWiringTheLogOrAnError() throws Exception {
        try (var server = new FakeS3(FakeS3.Dialect.CARELESS)) {
            Answer indiscreet = FakeS3.error(403, "SignatureDoesNotMatch", String.join(" ", server.secrets()));
            server.always(service -> indiscreet);
            Path wiring = wiring(server.address(), FakeS3.ACCESS_KEY);
            Launch.Result drawn = Launch.kagari("wiring", "--config", wiring)
                    .withVariable("SECRET", FakeS3.SECRET_KEY)
                    .run("");
            Launch.Result played =
                    play(wiring, "data", FakeS3.SECRET_KEY).logging(folder).run("next\nsave 0\nload 0\nslots\n");
            assertThat(drawn.out()).contains("accessKey: ***");
            assertThat(played.replies().get(2).text("error", "message")).contains("does not take the credentials");
            assertThat(played.err()).contains("FINE");
            assertThat(drawn.toString() + played).doesNotContain(server.secrets());
        }
    }
}
