package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged command, as docs/cli.md describes it. */
@Timeout(120)
class CommandIT {
    @TempDir
    Path folder;

    private Launch play(Path story) {
        return Launch.kagari("play", story, "--data", folder.resolve("my data"), "--seed", 1);
    }

    private List<Node> replies(Path story, String commands) throws Exception {
        Launch.Result result = play(story).with("--json").run(commands);
        assertThat(result.err()).isEmpty();
        assertThat(result.status()).isZero();
        return result.replies();
    }

    @Test
    void saveOfOneProcessLoadsOnThePatchedStoryInAnother() throws Exception {
        List<Node> first = replies(Project.FERRY, "\uFEFFnext\r\nnext\r\nchoose 0\r\nsave 2\r\nvars\r\n");
        assertThat(first).hasSize(7).allMatch(reply -> reply.is("ok"));
        assertThat(first.get(2).list("position", "options").get(0).text("text")).isEqualTo("Light the bow lamp.");

        List<Node> second = replies(
                Project.FERRY_PATCHED, "slots\nload 2\nvars\nbacklog\nscreen\nmeta\nrewind 0\nskip\nquit\nnext\n");
        assertThat(second).hasSize(10).allMatch(reply -> reply.is("ok"));
        assertThat(second.get(1).list("slots"))
                .extracting(slot -> slot.text("slot"))
                .containsExactly("2", "auto-0", "auto-1");
        assertThat(second.get(2).text("landing")).isEqualTo("exact");
        assertThat(second.get(2).list("changed")).isEmpty();
        assertThat(second.get(2).text("position", "text"))
                .isEqualTo(first.get(3).text("position", "text"));
        assertThat(second.get(3).get("vars")).isEqualTo(first.get(5).get("vars"));
        assertThat(second.get(4).list("backlog"))
                .extracting(entry -> entry.text("at"))
                .startsWith("line", "line", "line", "line", "choice");
        assertThat(second.get(5).text("screen", "background")).isEqualTo("slipway.png");
        assertThat(second.get(6).list("meta", "seen")).isEmpty();
        assertThat(second.get(8).text("position", "text")).startsWith("The notice of closure");
    }

    @Test
    void failedCommandsKeepThePositionAndTheProcess() throws Exception {
        List<String> bad = List.of(
                "",
                "dance",
                "choose 0",
                "choose x",
                "next 2",
                "back",
                "save 8",
                "save auto-0",
                "load ../x",
                "rewind -1",
                "answer hi",
                "new x");
        List<Node> replies = replies(Project.FERRY, String.join("\n", bad) + "\nload 8\n");
        assertThat(replies)
                .extracting(reply -> reply.get("position"))
                .containsOnly(replies.get(0).get("position"));
        assertThat(replies.subList(1, bad.size() + 1))
                .extracting(reply -> reply.text("error", "cause"))
                .containsOnly("bad-command");
        assertThat(replies.get(bad.size() + 1).text("error", "cause")).isEqualTo("empty-slot");
    }

    @Test
    void damagedSaveIsListedAndRefused() throws Exception {
        replies(Project.FERRY, "save 0\n");
        Files.write(folder.resolve("my data/game/player/slots/0.save"), new byte[500]);
        List<Node> replies = replies(Project.FERRY, "slots\nload 0\n");
        assertThat(replies.get(1).list("slots").get(0).text("error", "message")).contains("damaged");
        assertThat(replies.get(2).text("error", "cause")).isEqualTo("unreadable");
    }

    @Test
    void exportInspectAndImportCarryASaveToAnotherPlayer() throws Exception {
        replies(Project.FERRY, "next\nnext\nchoose 2\nsave quick\n");
        Path data = folder.resolve("my data");
        Path file = folder.resolve("a copy.save");
        assertThat(Launch.kagari("export", "quick", file, "--data", data)
                        .run("")
                        .status())
                .isZero();
        assertThat(Launch.kagari("inspect", file).run("").out()).contains("1. Count the float.", "fares = 90");

        Launch into = Launch.kagari("import", file, "1", "--data", data, "--player", "@../other");
        assertThat(into.run("").status()).isZero();
        assertThat(into.run(""))
                .extracting(Launch.Result::status, Launch.Result::err)
                .containsExactly(1, "kagari: Slot 1 is in use. Choose another, or replace its save with --force.");
        assertThat(into.with("--force").run("").status()).isZero();

        List<Node> replies = play(Project.FERRY)
                .with("--json", "--player", "@../other")
                .run("slots\nload 1\nvars\n")
                .replies();
        assertThat(replies.get(1).list("slots")).hasSize(1);
        assertThat(replies.get(3).number("vars", "fares")).isEqualTo(90);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "play examples/ferry/ferry.ink                      | 2 | npx",
                "play nowhere.json                                  | 2 | no such file",
                "play examples/ferry/ferry.ink.json --entry nowhere | 2 | no knot or stitch named \"nowhere\"",
                "play examples/ferry/ferry.ink.json --preset epic   | 2 | [desktop, novel, web-large, web-small]",
                "play examples/ferry/ferry.ink.json --data pom.xml  | 1 | is not a folder",
                "export 0 out.save                                  | 2 | --game ID or --data DIR",
                "export 0 out.save --game g                         | 1 | Slot 0 is empty",
                "import pom.xml 0 --game g                          | 1 | not a save",
                "dance                                              | 2 | kagari --help"
            })
    void errorsHaveAStatusAndARemedyAndNoStackTrace(String call, int status, String message) throws Exception {
        Launch.Result result = Launch.kagari((Object[]) call.split(" +", -1))
                .withVariable("XDG_DATA_HOME", folder)
                .withVariable("HOME", folder)
                .run("");
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.err()).contains(message).doesNotContain("\tat ", "Exception");
        assertThat(result.out()).isEmpty();
    }

    @Test
    void terminalPlayerSavesAndOffersToContinue() throws Exception {
        Launch.Result first = play(Project.FERRY).run("\n\n3\ns\n4\nb\n1\nq\n");
        assertThat(first.out())
                .contains(
                        "  1  Light the bow lamp.",
                        "> Count the float.",
                        "Saved in slot 4.",
                        "« back",
                        "> Light the bow lamp.");
        assertThat(first.out().lines()).allMatch(line -> line.length() <= 80);

        Launch.Result second = play(Project.FERRY_PATCHED).run("y\nh\nl\n4\nh\n");
        assertThat(second.out())
                .containsSubsequence(
                        "Continue your last game?",
                        "Loaded.",
                        "> Light the bow lamp.",
                        "slot 4",
                        "Loaded.",
                        "> Count the float.");
        assertThat(first.err() + second.err()).isEmpty();
    }
}
