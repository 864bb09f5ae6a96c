package dev.kagari.acceptance;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.zip.CRC32;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
class StateCommandIT {
    @TempDir
    Path folder;

    private Launch small(Object... arguments) {
        Launch launch = Launch.kagari(arguments).with("--data", folder);
        launch.builder().command().add(1, "-Xmx256m");
        return launch;
    }

    @Test
    void valuesHistoryAndRedoComeBackInANewProcess() throws Exception {
        String values =
                "{\"a\":{\"$$b\":[1,1.0,-0.0,18446744073709551616,null]},\"d\":{\"$date\":\"2026-01-02T03:04:05.006Z\"},"
                        + "\"m\":{\"$map\":[[{\"$set\":[2,1]},{\"$opaque\":\"é🔥\"}]]},\"\\ud800\":\"\\udc00\"}";
        small("state", "--json")
                .run("\uFEFFcommit {\"set\":" + values
                        + "}\r\ncommit {\"title\":\"Cave\",\"unset\":[\"a\"]}\r\nundo\r\nsave 0\r\n");
        Launch.Result result = small("state", "--json").run("load 0\nvars\nredo\nredo\n");
        assertThat(result.out()).contains("\"vars\":" + values);
        // Not the second reply, whose lone surrogate Jackson would refuse.
        assertThat(new Launch.Result(0, result.out().replace(values, "{}"), "").replies())
                .extracting(reply -> reply.text("title") + reply.number("depth") + reply.is("ok"))
                .containsExactly("0true", "0true", "0true", "Cave1true", "Cave1false", "Cave1true");
    }

    @Test
    void badCommitsChangeNothingAndTheProcessGoesOn() throws Exception {
        List<String> bad = List.of(
                "commit",
                "commit []",
                "commit {\"sett\":{}}",
                "commit {\"set\":{\"a\":1,\"b\":{\"$x\":1}}}",
                "commit {} {}",
                "commit {\"set\":{\"a\":1},\"unset\":[\"a\"]}",
                "commit {\"set\":{\"a\":" + "[".repeat(100_000),
                "undo",
                "save 0",
                "next",
                "commit {\"set\":{\"a\":" + " ".repeat(65 << 20) + "1}}");
        List<Node> replies = small("state", "--json")
                .run(String.join("\n", bad) + "\nvars\n")
                .replies();
        assertThat(replies.subList(1, bad.size() + 1))
                .allMatch(reply -> reply.text("error", "cause").equals("bad-command"));
        assertThat(replies.get(bad.size() + 1).variables("vars")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"v%07d\":%1$d", "\"v%07d\":{\"name\":\"npc %1$d\",\"hp\":[1,2,3],\"met\":true}"})
    void stateOfTwentyMegabytesSavesAndLoadsInASmallHeap(String variable) throws Exception {
        var set = new StringJoiner(",");
        for (int i = 0; set.length() < 20_000_000; i++) {
            set.add(variable.formatted(i));
        }
        assertThat(small("state", "--json")
                        .run("commit {\"set\":{" + set + "}}\nsave 0\n")
                        .replies())
                .allMatch(reply -> reply.is("ok"));
        assertThat(small("state", "--json").run("load 0\nvars\n").out().contains("\"vars\":{" + set + "}"))
                .isTrue();
    }

    @Test
    void savesPastTheLimitsAreRefusedInASmallHeap() throws Exception {
        small("state", "--json").run("commit {}\nsave 0\n");
        byte[] sound = Files.readAllBytes(folder.resolve("game/player/slots/0.save"));
        var bomb = new ByteArrayOutputStream();
        bomb.write(new byte[] {0x7F, 0, 0, 0});
        try (var zeros = new GZIPOutputStream(bomb)) {
            zeros.write(new byte[1 << 20]);
        }
        List<byte[]> files = List.of(
                frame(sound, sound.length - 4, "VARS", ("{\"a\":" + "[".repeat(1 << 20)).getBytes(UTF_8)),
                frame(sound, sound.length - 4, "MORE", new byte[65 << 20]),
                frame(frame(sound, 12, "CODE", "gzip".getBytes(UTF_8)), 24, "DATA", bomb.toByteArray()),
                new byte[129 << 20]);
        for (byte[] file : files) {
            Launch.Result result =
                    small("import", Files.write(folder.resolve("big"), file), 1).run("");
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err())
                    .contains("past Kagari's limits")
                    .doesNotContain("-Xmx")
                    .hasLineCount(1);
        }
    }

    @Test
    void stateGoesToSugarCubeAndBack() throws Exception {
        small("state", "--json")
                .run(
                        "commit {\"title\":\"A\",\"set\":{\"n\":1}}\ncommit {\"title\":\"B\",\"set\":{\"s\":{\"$set\":[1]}}}\nsave 0\n");
        Path file = folder.resolve("out.save");
        assertThat(small("export", 0, file, "--format", "sugarcube").run("").err())
                .contains("--id");
        assertThat(small("export", 0, file, "--format", "narraleaf").run("").status())
                .isEqualTo(2);
        for (int again = 0; again < 2; again++) {
            assertThat(small("export", 0, file, "--format", "sugarcube", "--id", "tide")
                            .run("")
                            .status())
                    .isZero();
        }
        assertThat(small("import", file, 1).run("").status()).isZero();
        List<Node> replies =
                small("state", "--json").run("load 0\nvars\nload 1\nvars\n").replies();
        assertThat(replies.get(4)).isEqualTo(replies.get(2));
    }

    /** The start of a file, one more section, and a sound checksum. */
    private static byte[] frame(byte[] start, int length, String section, byte[] content) {
        ByteBuffer out = ByteBuffer.allocate(length + 12 + content.length).put(start, 0, length);
        out.put(section.getBytes(US_ASCII)).putInt(content.length).put(content);
        var crc = new CRC32();
        crc.update(out.array(), 0, out.position());
        return out.putInt((int) crc.getValue()).array();
    }
}
