package dev.kagari.engines.script.syntax;

import java.nio.file.Path;

/** One file of a script, with plain line ends and no byte-order mark. */
public final class SourceFile {
    private final Path file;
    private final String text;

    SourceFile(Path file, String text) {
        this.file = file;
        this.text = text;
    }

    Path file() {
        return file;
    }

    String text() {
        return text;
    }
}
