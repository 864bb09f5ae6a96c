package dev.kagari.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;

/** Plays a little with each engine, so that the launcher can have Java archive the classes that a start needs. */
final class ClassArchiveTraining {
    private ClassArchiveTraining() {}

    /** Takes the folder of the examples, and one for scratch. */
    public static void main(String[] arguments) {
        String ink = Path.of(arguments[0], "ferry", "ferry.ink.json").toString();
        String script =
                Path.of(arguments[0], "observatory", "v1", "main.kagari").toString();
        String data = arguments[1];
        play("next\nnext\nchoose 0\nsave 0\nload 0\nslots\n", "play", ink, "--json", "--data", data);
        play("commit {\"set\": {\"gold\": 1}}\nsave 1\nload 1\n", "state", "--json", "--data", data);
        play("n\n\n", "play", script, "--arg", "false", "--data", data);
    }

    private static void play(String input, String... arguments) {
        System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
        if (Main.run(arguments) != 0) {
            throw new IllegalStateException("The rehearsal failed at " + String.join(" ", arguments));
        }
    }
}
