package dev.kagari.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.stream.Stream;

/** Times whole JVMs by turns, each with only the jars that it needs and a folder of its own. */
final class FirstSaveBenchmark {
    private static final int ROUNDS = 21;

    private FirstSaveBenchmark() {}

    static void report() throws Exception {
        var ours = new InterleavedRuns.Series(new ArrayList<>());
        var theirs = new InterleavedRuns.Series(new ArrayList<>());
        for (int round = 0; round < ROUNDS; round++) {
            ours.values()
                    .add(millis(
                            "kagari",
                            "kagari-(api|core|json|transforms|backend-local).*|jackson-core.*|snakeyaml-engine.*"));
            theirs.values().add(millis("jackson", "jackson-(core|databind|annotations).*"));
        }
        InterleavedRuns.Series ratio = ours.over(theirs);
        System.out.println(
                ratio.describe("Open and first save", ours, theirs) + "ms " + Report.verdict(ratio.median(), 1));
    }

    private static double millis(String library, String jars) throws Exception {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(jar -> String.valueOf(Path.of(jar).getFileName()).matches("kagari-benchmarks.*|" + jars))
                .collect(joining(File.pathSeparator));
        try (TemporaryKagari scratch = TemporaryKagari.open()) {
            Path folder = Files.createDirectory(scratch.folder().resolve(library));
            var command = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-cp",
                    classPath,
                    FirstSave.class.getName(),
                    library,
                    folder.toString());
            long start = System.nanoTime();
            if (command.inheritIO().start().waitFor() != 0) {
                throw new IllegalStateException("The save with " + library + " failed.");
            }
            return (System.nanoTime() - start) / 1e6;
        }
    }
}
