package dev.kagari.torture.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.Start;
import dev.kagari.api.StoryGame;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Fills a target's corpus with valid inputs made from the project's samples. Takes the target's name and the folder. */
public final class Seeds {
    private static final int LARGEST = 8192;

    private Seeds() {}

    public static void main(String[] arguments) throws IOException {
        Path corpus = Files.createDirectories(Path.of(arguments[1]));
        List<byte[]> seeds = switch (arguments[0]) {
            case "save" -> saves();
            case "script" -> scripts();
            // The inputs that are kept in the project are all that the others have.
            default -> List.of();
        };
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed-" + i), seeds.get(i));
        }
    }

    static List<byte[]> saves() throws IOException {
        var files = new ArrayList<>(filesIn(FuzzSamples.ACCEPTANCE.resolve("golden"), ".*\\.(save|meta|steps|twin)"));
        var sandbox = new Sandbox();
        for (Story story : List.of(FuzzSamples.SCRIPT, FuzzSamples.INK)) {
            for (int steps : List.of(1, 4, 9)) {
                try (Kagari kagari = sandbox.openEmpty()) {
                    StoryGame game = kagari.start(story, Start.seeded(steps));
                    Invariants.playOn(game, steps);
                    game.save(Slot.quick());
                }
                files.addAll(sandbox.filesUnder("slots"));
                files.addAll(sandbox.filesUnder("meta"));
            }
        }
        var seeds = new ArrayList<byte[]>();
        for (byte[] file : files) {
            String loose = new String(LooseFrame.of(file), ISO_8859_1);
            seeds.add(file);
            seeds.add(SaveTarget.CODECS.seal(file));
            seeds.add(loose.getBytes(ISO_8859_1));
            seeds.add(loose.replaceFirst("@@LEGS\n(.*\n)(?=\\{)", "@@pack\n$1\n@@LEGS\n")
                    .getBytes(ISO_8859_1));
        }
        return seeds;
    }

    static List<byte[]> scripts() throws IOException {
        var seeds = new ArrayList<>(filesIn(FuzzSamples.ROOT.resolve("examples"), ".*\\.kagari"));
        seeds.add(Files.readAllBytes(FuzzSamples.SCRIPT_FILE));
        for (byte[] table : filesIn(FuzzSamples.ROOT.resolve("kagari-engines/script/src/test/resources"), ".*\\.txt")) {
            // Each row is the body of a scene, perhaps "@@" and further items, and then what should come of it.
            for (String row : new String(table, UTF_8).lines().toList()) {
                String[] parts = (row.replaceFirst(" ==> .*", "") + "@@").split("@@", -1);
                seeds.add(("#[entry] fn Main() { " + parts[0] + " }\n" + parts[1]).getBytes(UTF_8));
            }
        }
        return seeds;
    }

    private static List<byte[]> filesIn(Path folder, String names) throws IOException {
        var contents = new ArrayList<byte[]>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted().toList()) {
                if (file.toString().matches(names) && Files.size(file) <= LARGEST) {
                    contents.add(Files.readAllBytes(file));
                }
            }
        }
        return contents;
    }
}
