package dev.kagari.acceptance;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's stories, which are kept outside the project. A test that needs them is skipped without them. */
final class Corpus {
    private static final Path FOLDER = Project.ROOT.resolve(System.getProperty("kagari.corpus", "../shared/ink"));

    private Corpus() {}

    static Path file(String name) {
        Path file = FOLDER.resolve(name).normalize();
        assumeTrue(Files.exists(file), "The ink corpus is not here. Give its folder with -Dkagari.corpus.");
        return file;
    }
}
