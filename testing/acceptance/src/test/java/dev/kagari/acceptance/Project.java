package dev.kagari.acceptance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Paths in the checkout, seen from this module's folder. */
final class Project {
    static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    static final Path FERRY = ROOT.resolve("examples/ferry/ferry.ink.json");
    static final Path FERRY_PATCHED = ROOT.resolve("examples/ferry/ferry-patched.ink.json");
    static final Path OBSERVATORY = ROOT.resolve("examples/observatory/v1/main.kagari");
    static final Path OBSERVATORY_PATCHED = ROOT.resolve("examples/observatory/v2/main.kagari");
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private Project() {}

    /** One of this module's own compiled stories. */
    static Path story(String name) {
        return ROOT.resolve("testing/acceptance/src/test/resources/stories/" + name + ".ink.json");
    }

    /** So that a test can write to a folder of the checkout without changing it. */
    static void copyFolder(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }
}
