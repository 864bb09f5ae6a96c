package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.kagari.api.Kagari;
import dev.kagari.api.Players;
import dev.kagari.api.Slot;
import dev.kagari.api.state.Moment;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.postgres.server.NeedsPostgres;
import dev.kagari.postgres.server.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The postgres backend through the command, on a real server. */
@NeedsPostgres
@Timeout(300)
class PostgresIT {
    private static PostgresServer server;

    @TempDir
    Path folder;

    private String database;
    private Path wiring;

    @BeforeAll
    static void startServer() throws IOException {
        server = PostgresServer.start();
    }

    @AfterAll
    static void stopServer() throws IOException {
        server.close();
    }

    @BeforeEach
    void createDatabase() throws IOException {
        database = server.newDatabase();
        wire("url: \"" + server.url(database) + "\", user: game, password: \"${PG_PASSWORD}\"");
    }

    @Test
    void gameSavedByOneProcessLoadsInAnotherWithAnEmptyFolder() throws Exception {
        Launch.Result first = play("first").run("next\nnext\nchoose 1\nsave 0\nnext\n");
        Launch.Result second = play("second").run("load 0\nload auto-0\n");
        assertThat(first.err() + second.err()).isEmpty();
        List<Node> played = first.replies();
        assertThat(played).allMatch(reply -> reply.is("ok"));
        assertThat(second.replies().subList(1, 3))
                .allMatch(reply -> reply.text("landing").equals("exact") && reply.is("position", "read"))
                .extracting(reply -> reply.text("position", "text"))
                .containsExactly(
                        played.get(4).text("position", "text"), played.get(5).text("position", "text"));
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile)).containsExactly(wiring);
        }
    }

    @Test
    void killedServerGivesStorageErrorsAndTheGameCarriesOnWhenItReturns() throws Exception {
        try (Launch.Talk game = play("first").talk()) {
            String saved = game.ask("next").text("position", "text");
            assertThat(game.ask("save 0").is("ok")).isTrue();
            server.kill();
            try {
                game.ask("next");
                assertThat(game.ask("choose 0").is("ok")).isTrue();
                for (String command : List.of("load 0", "load 5", "save 1", "slots", "delete 0", "flush")) {
                    Node reply = game.ask(command);
                    assertThat(reply.text("error", "cause")).as(command).isEqualTo("storage");
                    assertThat(reply.text("error", "message")).as(command).contains("the server is running");
                }
                try (Launch.Talk late = play("second").talk()) {
                    assertThat(late.ask("load auto-0").text("error", "cause")).isEqualTo("storage");
                    server.restart();
                    assertThat(late.ask("load 0").text("position", "text")).isEqualTo(saved);
                }
            } finally {
                server.restart();
            }
            for (String command : List.of("save 1", "flush", "load auto-0", "load 0")) {
                assertThat(game.ask(command).get("error").value()).as(command).isNull();
            }
            assertThat(game.ask("load 5").text("error", "cause")).isEqualTo("empty-slot");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "url: 'jdbc:postgresql://PLACE', user: game, password: hunter2",
                "url: 'jdbc:postgresql://PLACE?user=game&password=hunter2'",
                "url: 'jdbc:postgresql://PLACE/?user=game&password=hunter2'"
            })
    void noPasswordIsShown(String settings) throws Exception {
        wire(settings.replace("PLACE", "127.0.0.1:" + server.port() + "/" + database));
        Launch.Result drawn = kagari("wiring").run("");
        Launch.Result played = play("first").run("next\nsave 0\n");
        assertThat(drawn.out()).contains("postgres(url: ***");
        assertThat(played.err().lines()).isNotEmpty().allMatch(line -> line.startsWith("kagari: "));
        assertThat(played.err()).containsAnyOf("refused the sign-in", "is not of the form");
        assertThat(drawn.toString() + played).doesNotContain("hunter2");
    }

    @Test
    void contractLeavesTheSavesAndNothingElse() throws Exception {
        saveInThisProcess();
        String rows = "SELECT * FROM kagari_value ORDER BY name";
        String before = server.sql(database, rows);
        Launch.Result result = kagari("contract", "db").run("");
        assertThat(result.err()).isEmpty();
        assertThat(result.status()).isZero();
        assertThat(result.out()).doesNotContain("skipped").endsWith("\"db\" keeps the contract.\n");
        assertThat(server.sql(database, rows)).contains("quick.save").isEqualTo(before);
    }

    @Test
    void contractFailsAStoreThatChangesWhatItIsGiven() throws Exception {
        saveInThisProcess();
        server.sql(database, """
                CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql
                    AS 'BEGIN NEW.content = substring(NEW.content FOR 100000); RETURN NEW; END';
                CREATE TRIGGER cut BEFORE INSERT ON kagari_value FOR EACH ROW EXECUTE FUNCTION cut()""");
        Launch.Result result = kagari("contract", "db").run("");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out()).containsOnlyOnce("FAILED").contains("FAILED   Empty and large values");
        assertThat(result.err()).contains("failed 1 of").hasLineCount(1);
    }

    @Test
    void serverOfTheManualWorks() throws Exception {
        var dataSource = new HikariDataSource();
        dataSource.setJdbcUrl(server.url(database));
        dataSource.setUsername(PostgresServer.USER);
        dataSource.setPassword(PostgresServer.PASSWORD);
        Path file =
                Files.writeString(wiring, DocsTest.blocks("yaml", "servers.md").get(1));
        String accountId = "ann@example.org";

        Players players = Kagari.builder()
                .config(file)
                .provide(DataSource.class, dataSource)
                .openForPlayers();

        try (dataSource;
                players) {
            try (Kagari kagari = players.open(accountId)) {
                StateGame game = kagari.startState();
                game.commit(Moment.EMPTY.titled("Harbour"));
                game.save(Slot.quick());
            }
        }

        Files.writeString(
                wiring,
                DocsTest.blocks("yaml", "servers.md")
                        .get(0)
                        .replace("db.example.org/", "127.0.0.1:" + server.port() + "/")
                        .replace("/saves?sslmode=verify-full", "/" + database));
        assertThat(wiring).content().contains(server.url(database));
        assertThat(kagari("state", "--json", "--data", folder, "--player", accountId)
                        .run("load quick\n")
                        .replies()
                        .get(1)
                        .text("title"))
                .isEqualTo("Harbour");
    }

    private void saveInThisProcess() throws IOException {
        try (Kagari kagari = Kagari.builder()
                .game("ferry")
                .data(folder)
                .wiring(Wiring.from("novel").manualSlots(server.store("db", database), 1))
                .open()) {
            kagari.start(kagari.readStory(Project.FERRY)).save(Slot.quick());
        }
    }

    private void wire(String settings) throws IOException {
        wiring = Files.writeString(folder.resolve("wiring.yaml"), """
                backends:
                  db: {type: postgres, %s}
                autosave: {type: rollingSnapshots, backend: db, keep: 3}
                manual: {backend: db, slots: 8}
                """.formatted(settings));
    }

    private Launch play(String device) {
        return kagari("play", Project.FERRY, "--json", "--game", "ferry", "--data", folder.resolve(device));
    }

    private Launch kagari(Object... arguments) {
        return Launch.kagari(arguments).with("--config", wiring).withVariable("PG_PASSWORD", PostgresServer.PASSWORD);
    }
}
