package dev.kagari.tools.check;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;
import dev.kagari.core.exchange.SaveFiles;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.SaveFormat;
import dev.kagari.core.format.UnreadableException;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.save.SaveBody;
import dev.kagari.core.storage.FileErrors;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The saves among a folder's files, which are only ever read. Thread-safe. */
final class SaveFolder {
    private final Path folder;
    private final Codecs codecs;
    private final AtomicInteger passedOver = new AtomicInteger();

    SaveFolder(Path folder, Codecs codecs) {
        this.folder = folder;
        this.codecs = codecs;
    }

    /** From the folder, with slashes on any system. Locks, unfinished writes and the like begin with a dot. */
    List<String> names() throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IllegalArgumentException(
                    folder + " is not a folder. Give one that holds exported saves, or a data folder.");
        }
        try (Stream<Path> files = Files.find(
                folder,
                Integer.MAX_VALUE,
                (file, attributes) -> attributes.isRegularFile(),
                FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(file -> !file.getFileName().toString().matches("(?s)\\..*|.*\\.(meta|steps|twin)"))
                    .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
                    .sorted()
                    .collect(toImmutableList());
        } catch (UncheckedIOException e) {
            throw new IOException(FileErrors.describe("list", folder, requireNonNull(e.getCause())), e);
        }
    }

    /** Empty for a file that is no story's save and does not claim to be. */
    Optional<SaveUnderTest> read(String name) throws UnreadableException {
        try {
            byte[] bytes = SaveFiles.read(folder.resolve(name));
            if (SaveFiles.isForeign(bytes) && !name.endsWith(".save")) {
                passedOver.incrementAndGet();
                return Optional.empty();
            }
            Optional<FullSave> save =
                    SaveFormat.decodeUnlessDeleted(SaveFiles.open(folder.resolve(name), bytes, codecs));
            if (save.isPresent() && !(save.get().body() instanceof SaveBody.Replay)) {
                passedOver.incrementAndGet();
                return Optional.empty();
            }
            return save.map(found -> new SaveUnderTest(name, found));
        } catch (IOException e) {
            throw new UnreadableException(Divergence.Unreadable.Reason.INACCESSIBLE, String.valueOf(e.getMessage()));
        }
    }

    int passedOver() {
        return passedOver.get();
    }
}
