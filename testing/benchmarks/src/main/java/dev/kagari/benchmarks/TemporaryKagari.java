package dev.kagari.benchmarks;

import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.StoryGame;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Kagari on a temporary folder. */
record TemporaryKagari(Path folder, Kagari kagari) implements Closeable {
    static TemporaryKagari open() throws IOException {
        return open(Kagari.builder());
    }

    static TemporaryKagari open(Kagari.Builder builder) throws IOException {
        Path folder = Files.createTempDirectory("kagari-benchmark");
        return new TemporaryKagari(folder, builder.data(folder).open());
    }

    /** Saves a game and returns the save as a file. */
    Path export(StoryGame game) throws IOException {
        Path file = folder.resolve("exported.save");
        game.save(Slot.quick());
        kagari.exportSave(Slot.quick(), file);
        return file;
    }

    @Override
    public void close() throws IOException {
        kagari.close();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
