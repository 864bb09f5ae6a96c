package dev.kagari.backends.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.storage.StorageException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Tells a store on another drive from the empty folder that is left when the drive is unreachable. The store holds a marker,
 * and the data folder a note that the marker was once there.
 */
final class StoreMarker {
    private static final String NAME = ".kagari-store";
    private static final String MARKED = "marked";

    private StoreMarker() {}

    /** Returns what exists for as long as the store does. */
    static Path require(Path root, Path data) throws IOException {
        Path marker = root.resolve(NAME);
        Path note = data.resolve(
                ".store-" + UUID.nameUUIDFromBytes(place(root, data).getBytes(UTF_8)));
        boolean isNoted = Files.exists(note);
        boolean wasMarked =
                isNoted && new String(Files.readAllBytes(note), UTF_8).strip().endsWith("\n" + MARKED);
        if (isNoted && (wasMarked ? !Files.exists(marker) && !holdsAGame(root) : !Files.isDirectory(root))) {
            throw new StorageException(
                    StorageException.Kind.UNREACHABLE,
                    String.format(
                            "The folder %s is out of reach: it held saves, and is now missing or empty. Connect its drive, or delete %s to begin anew.",
                            root, note));
        }
        try {
            if (!Files.exists(marker)) {
                Files.createDirectories(root);
                // Synced, or a power cut could leave the note without it.
                new Disk().writeAndSync(marker, "Kagari keeps saves here.\n".getBytes(UTF_8));
                new Disk().syncEntry(marker);
            }
            if (!wasMarked) {
                Files.createDirectories(data);
                Files.write(note, (root + "\n" + MARKED + "\n").getBytes(UTF_8));
            }
        } catch (IOException e) {
            // A data folder that cannot be written may be the very reason for saving elsewhere.
            Logger.getLogger("dev.kagari").log(Level.FINE, "Could not note a store", e);
        }
        return Files.exists(marker) ? marker : root;
    }

    /** A store within the data folder moves with it. */
    private static String place(Path root, Path data) {
        return (root.startsWith(data) ? data.relativize(root) : root).toString();
    }

    /** A backup may have left out the hidden marker. */
    private static boolean holdsAGame(Path root) throws IOException {
        if (!Files.isDirectory(root)) {
            return false;
        }
        try (DirectoryStream<Path> games = Files.newDirectoryStream(root, "{game,game-*}")) {
            return games.iterator().hasNext();
        }
    }
}
