package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.postgres.server.NeedsPostgres;
import dev.kagari.postgres.server.PostgresServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Syncing and copying through the command, between real processes and stores. */
@Timeout(300)
class SyncIT {
    @TempDir
    Path folder;

    private Path wiring = Project.ROOT.resolve("examples/wiring/two-devices.yaml");

    private Launch on(String device, Object... arguments) {
        return Launch.kagari(arguments).with("--config", wiring, "--data", folder.resolve(device));
    }

    private Launch play(String device) {
        return on(device, "play", Project.FERRY, "--json");
    }

    @Test
    void playGoesOnElsewhereAndAForkIsShownAndPicked() throws Exception {
        play("desk").run("next\nsave 0\n");
        try (Launch.Talk desk = play("desk").talk();
                Launch.Talk laptop = play("laptop").talk()) {
            assertThat(laptop.ask("load 0").text("landing")).isEqualTo("exact");
            for (String command : List.of("load 0", "next", "choose 0", "next", "save 0", "quit")) {
                assertThat(desk.ask(command).is("ok")).as(command).isTrue();
            }
            for (String command : List.of("next", "choose 1", "save 0", "sync")) {
                assertThat(laptop.ask(command).is("ok")).as(command).isTrue();
            }
            assertThat(laptop.ask("forks").list("forks"))
                    .extracting(fork -> fork.text("inSlot", "slot"))
                    .contains("0");
        }
        Launch.Result shown = on("desk", "sync").run("");
        assertThat(shown.err()).isEmpty();
        assertThat(shown.out()).containsPattern("received +earlier save").contains("went different ways", "--pick");

        assertThat(on("desk", "sync", "--pick", "0").run("").out()).doesNotContain("\n  0 ");
        assertThat(on("desk", "sync", "--pick", "7").run("").status()).isEqualTo(2);
    }

    @Test
    @NeedsPostgres
    void whatAKilledGameCouldNotSendReachesPostgresLater() throws Exception {
        try (PostgresServer server = PostgresServer.start()) {
            wiring = Files.writeString(folder.resolve("wiring.yaml"), """
                    game: ferry
                    backends:
                      disk: {type: filesystem}
                      db: {type: postgres, url: "%s", user: game, password: "%s"}
                      default: {type: synced, local: disk, remote: db}
                    """.formatted(
                            server.url(server.newDatabase()), PostgresServer.PASSWORD));
            server.kill();
            String saved;
            try (Launch.Talk desk = play("desk").talk()) {
                saved = desk.ask("next").text("position", "text");
                assertThat(desk.ask("save 0").is("ok")).isTrue();
                assertThat(desk.ask("load 0").is("ok")).isTrue();
                assertThat(desk.ask("sync").text("error", "kind")).isEqualTo("unreachable");
            }
            server.restart();
            assertThat(on("desk", "sync").run("").out()).containsPattern("sent +slot 0 .*" + Pattern.quote(saved));
            assertThat(play("laptop").run("load 0\n").replies().get(1).text("position", "text"))
                    .isEqualTo(saved);
        }
    }

    @Test
    void copyMovesUnnamedSavesIntoADatabaseAndFindsThemThereTheSecondTime() throws Exception {
        Launch.kagari("play", Project.FERRY, "--json", "--data", folder.resolve("desk"))
                .run("next\nsave 0\n");
        wiring = Files.writeString(folder.resolve("wiring.yaml"), """
                game: ferry
                backends: {db: {type: h2, codecs: [gzip]}}
                manual: {backend: db}
                """);
        assertThat(on("desk", "copy", "default", "db").run("").err()).contains("no saves", "--unnamed");
        Launch.Result first = on("desk", "copy", "default", "db", "--unnamed").run("");
        assertThat(first.out()).isEqualTo("3 copied and verified, 0 already there.\n");
        assertThat(first.err()).endsWith("100%  3 of 3");
        assertThat(on("desk", "copy", "default", "db", "--unnamed").run("").out())
                .startsWith("0 copied");
        assertThat(play("desk").run("load 0\n").replies().get(1).text("landing"))
                .isEqualTo("exact");
    }

    @Test
    void remoteBackendNeedsTheGamesNameAndSyncNeedsASyncedBackend() throws Exception {
        wiring = Files.writeString(
                folder.resolve("wiring.yaml"),
                "backends: {default: {type: postgres, url: 'jdbc:postgresql://127.0.0.1:1/x'}}");
        Launch.Result unnamed = Launch.kagari("play", Project.FERRY, "--json", "--config", wiring)
                .run("");
        assertThat(unnamed.status()).isEqualTo(2);
        assertThat(unnamed.err()).contains("--game");
        assertThat(on("desk", "sync", "--game", "ferry").run("").err()).contains("no synced backend");
    }
}
