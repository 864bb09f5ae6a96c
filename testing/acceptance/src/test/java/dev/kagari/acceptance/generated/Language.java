package dev.kagari.acceptance.generated;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The two forms that a plot is written in. */
enum Language {
    INK,
    SCRIPT;

    /** Writes the story into a folder, and returns the file that a game reads. */
    Path write(Plot plot, Path folder) throws IOException {
        Files.createDirectories(folder);
        if (this == SCRIPT) {
            return Files.writeString(folder.resolve("story.kagari"), ScriptWriter.write(plot));
        }
        InkWriter.Written written = InkWriter.write(plot);
        Files.writeString(folder.resolve("story.ink"), written.source());
        return Files.writeString(folder.resolve("story.ink.json"), written.json());
    }

    String variable(String name) {
        return this == SCRIPT ? ScriptWriter.path(name) : name;
    }
}
