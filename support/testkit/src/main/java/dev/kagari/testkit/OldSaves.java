package dev.kagari.testkit;

import static org.junit.jupiter.api.Assertions.fail;

import dev.kagari.api.ImportResult;
import dev.kagari.api.Kagari;
import dev.kagari.api.Slot;
import dev.kagari.api.state.StateLoad;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Tries the saves of released versions on today's classes, so that a studio finds a break before its players do. */
public final class OldSaves {
    /** Loads a slot into today's classes, as the game does. */
    @FunctionalInterface
    public interface Loader {
        StateLoad load(Kagari kagari, Slot slot) throws IOException;
    }

    private OldSaves() {}

    /**
     * Loads each {@code .save} file under a folder, such as a copy of a data folder, and changes none. It fails with the
     * name and the cause of each that does not load, and if there is none.
     *
     * @param builder the game's own, for its codecs. Its store is replaced by memory, so it must use the preset's
     */
    public static void assertAllLoad(Path folder, Kagari.Builder builder, Loader loader) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(file -> file.toString().endsWith(".save")
                            && !file.toString().contains(".gone."))
                    .sorted()
                    .toList();
        }
        var failures = new ArrayList<String>();
        for (Path file : files) {
            try (Kagari kagari = builder.data(folder).backend("memory").open()) {
                if (kagari.importFromOtherGame(file, Slot.quick(), true)
                        instanceof ImportResult.Unreadable unreadable) {
                    failures.add(file + ": " + unreadable.problem().describe());
                } else if (loader.load(kagari, Slot.quick()) instanceof StateLoad.Failed failed) {
                    failures.add(file + ": " + failed.divergence().describe());
                }
            } catch (RuntimeException e) {
                failures.add(file + ": " + e.getMessage());
            }
        }
        if (files.isEmpty()) {
            fail(folder + " holds no .save file. Export some from a released version.");
        } else if (!failures.isEmpty()) {
            fail("%s of %s old saves do not load:%n%s"
                    .formatted(failures.size(), files.size(), String.join("\n", failures)));
        }
    }
}
