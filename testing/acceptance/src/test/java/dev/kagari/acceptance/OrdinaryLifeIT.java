package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A studio's changes and a player's habits, through the command. */
class OrdinaryLifeIT {
    @TempDir
    Path folder;

    private String state(String commands, Object... options) throws Exception {
        Launch.Result result = Launch.kagari("state", "--json", "--data", folder.resolve("data"))
                .with(options)
                .run(commands);
        assertThat(result.err()).isEmpty();
        return result.out();
    }

    @Test
    void savesFollowToH2AndAnEarlierOneSaysWhereItCameFrom() throws Exception {
        Path h2 = Files.writeString(folder.resolve("h2.yaml"), "backends: {default: {type: h2}}");
        state("commit {\"title\": \"Farm\"}\nsave quick\n");

        String out = state("commit {\"title\": \"Cave\"}\nsave quick\npause\nslots\n", "--config", h2);

        assertThat(out)
                .contains("\"from\":\"quick\",\"why\":\"A save from another game")
                .doesNotContain("false");
        assertThat(state("load quick\n")).contains("Cave");
    }

    @Test
    void anotherGamesStateNeedsForce() throws Exception {
        Path file = folder.resolve("farm.save");
        state("commit {\"title\": \"Barn\"}\nsave 0\n", "--game", "farm");
        Launch.kagari("export", 0, file, "--game", "farm", "--data", folder.resolve("data"))
                .run("");
        Launch into = Launch.kagari("import", file, 0, "--game", "space", "--data", folder.resolve("data"));

        assertThat(into.run("").err()).contains("another game", "farm", "--force");
        assertThat(into.with("--force").run("").status()).isZero();
        assertThat(state("load 0\n", "--game", "space")).contains("Barn");
    }

    @Test
    void playRefusesAMisspeltMigration() throws Exception {
        Path migrations = Files.writeString(folder.resolve("migrations.yaml"), "renames:\n  old_knot: no_such_knot\n");

        Launch.Result result = Launch.kagari(
                        "play", "examples/ferry/ferry.ink.json", "--json", "--data", folder, "--migrations", migrations)
                .run("");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("migrations.yaml:2", "no_such_knot").hasLineCount(1);
    }

    @Test
    void saveScreenSpeaksTheProtocolAndTakesAJsonFile() throws Exception {
        state("""
         info {"level": 3}
         settings {"volume": 0.5}
         commit {"title": "Cave"}
         save named: Zoë's / Game
         """);
        Path file = Files.writeString(folder.resolve("old.json"), "{gold:7}");
        assertThat(Launch.kagari("import", file, "named:old", "--data", folder.resolve("data"))
                        .run("")
                        .err())
                .isEmpty();

        assertThat(state("slots\nsettings\ncontinue\nload named:old\nvars\n"))
                .contains(
                        "\"slot\":\"named: Zoë's / Game\"",
                        "\"info\":{\"level\":3}",
                        "\"settings\":{\"volume\":0.5}",
                        "\"title\":\"Cave\"",
                        "{\"gold\":7}")
                .doesNotContain("false");
    }
}
