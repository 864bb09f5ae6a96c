package dev.kagari.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.Migrations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

@Timeout(180)
class CheckCommandIT {
    private static final String HOSTILE = "<script>]]>&\u001B[2J";

    @TempDir
    Path folder;

    @Test
    void everyOutputKeepsTheStorysTextAsText() throws Exception {
        String old = Road.of(3).replace("Low road 2.", HOSTILE);
        Launch.Result result = Launch.kagari(
                        "check",
                        Files.writeString(
                                folder.resolve("new.kagari"), old.replace("\"" + HOSTILE + "\" => Way::Low, ", "")),
                        "--from",
                        Files.writeString(folder.resolve("old.kagari"), old),
                        "--junit",
                        folder.resolve("out/junit.xml"),
                        "--html",
                        folder.resolve("out/page.html"),
                        "--examples",
                        folder.resolve("out"))
                .run("");
        assertThat(List.of(result.status(), result.err())).containsExactly(1, "");
        assertThat(result.out())
                .contains("Problem 1: missing-arm in crate::Road", "<script>")
                .doesNotContain("\u001B");
        Document junit = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("out/junit.xml").toFile());
        assertThat(junit.getElementsByTagName("failure").item(0).getTextContent())
                .contains("<script>]]>&");
        assertThat(Files.readString(folder.resolve("out/page.html")))
                .contains("<svg", "class=\"broken\"", "&#60;script&#62;")
                .doesNotContain("<script", "http:", "https:");

        Launch.Result again = Launch.kagari(
                        "check", folder.resolve("old.kagari"), "--saves", folder.resolve("out"), "--json")
                .run("");
        assertThat(again.status()).isZero();
        assertThat(again.out())
                .startsWith(
                        "{\"saves\":1,\"exact\":1,\"approximate\":0,\"carried\":0,\"diverged\":0,\"changed\":0,\"problems\":[]");
    }

    @Test
    void protocolRecoversResumesCarriesAndTakesMigrations() throws Exception {
        Launch.kagari("play", Project.story("fair"), "--json", "--data", folder)
                .run("next\nchoose 0\nnext\nnext\nchoose 0\nsave 0\n");
        Supplier<Launch> play = () -> Launch.kagari("play", Project.story("fair-umbrella"), "--json", "--data", folder);
        List<Node> replies = play.get()
                .run("resume\nload 0\nrecover 0\nchoose 1\nresume\ncarry 0\n")
                .replies();
        assertThat(replies.subList(1, 7))
                .extracting(reply -> reply.text("error", "cause") + " "
                        + reply.get("remaining").value() + " " + reply.text("landing"))
                .containsExactly(
                        "bad-command null null",
                        "null null carried",
                        "null 1 null",
                        "null null null",
                        "null 0 exact",
                        "null null carried");
        Path file = Files.writeString(folder.resolve("m.json"), "{\"defaults\": [\"Trust the sky.\"]}");
        assertThat(play.get()
                        .with("--migrations", file)
                        .run("load 0\n")
                        .replies()
                        .get(1)
                        .text("landing"))
                .isEqualTo("exact");
    }

    @Test
    void migrationsOfTheGuideAreRead() throws IOException {
        for (String block : DocsTest.blocks("yaml", "shipping.md").stream()
                .filter(text -> text.startsWith("renames"))
                .toList()) {
            assertThat(Migrations.read(Files.writeString(folder.resolve("m.yaml"), block))
                            .current("crate::story::Prologue"))
                    .isEqualTo("crate::act1::Opening");
        }
    }

    @Test
    void reportNamesEverySaveAndReplacesOnlyAnEarlierReport() throws Exception {
        Path module = Files.writeString(folder.resolve("more.kagari"), "fn unused() {}");
        Path old = Files.writeString(folder.resolve("old.kagari"), "mod more;" + Road.of(2));
        Launch.kagari("play", old, "--json", "--data", folder.resolve("data")).run("skip\nchoose 0\nsave 0\nsave 1\n");
        Path patched = Files.writeString(
                folder.resolve("new.kagari"), "mod more;" + Road.of(2).replace("\"Low road 1.\" => Way::Low, ", ""));
        Function<Path, Launch> check =
                page -> Launch.kagari("check", patched, "--saves", folder.resolve("data"), "--html", page);

        assertThat(check.apply(module).run("").status()).isEqualTo(2);
        assertThat(module).hasContent("fn unused() {}");
        for (int run = 0; run < 2; run++) {
            assertThat(check.apply(folder.resolve("page.html")).run("").out())
                    .contains(
                            "slots/0.save",
                            "slots/1.save",
                            "What to do: ",
                            "missing-arm: an option that the player took is gone");
        }
    }
}
