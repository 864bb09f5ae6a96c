package dev.kagari.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that a check is to write. It replaces an earlier report of its kind, and no other file. */
public record ReportFile(Path path, String mark) {
    private static final int MOST_BYTES_TO_MARK = 2000;

    public static ReportFile page(Path path) {
        return new ReportFile(path, "<title>Saves on ");
    }

    public static ReportFile junit(Path path) {
        return new ReportFile(path, "<testsuite name=\"kagari check ");
    }

    public void requireFree() throws IOException {
        if (!Files.isRegularFile(path) || Files.size(path) == 0) {
            return;
        }
        try (InputStream file = Files.newInputStream(path)) {
            String head = new String(file.readNBytes(MOST_BYTES_TO_MARK), UTF_8);
            if (!head.startsWith("<") || !head.contains(mark)) {
                throw new IllegalArgumentException(
                        path
                                + " exists and is not an earlier report, so it may be one of the files being checked. Write the report elsewhere.");
            }
        }
    }
}
