package dev.kagari.backends.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.wiring.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** {@code filesystem}. */
public final class FilesystemProvider implements BackendProvider {
    private static final Setting<String> PATH = Setting.text(
                    "path", "The folder, from the data folder. By default, the data folder itself.")
            .orElse("");

    @Override
    public String name() {
        return "filesystem";
    }

    @Override
    public String description() {
        return "Keeps each save in a file of its own. Several processes can share the folder.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(PATH);
    }

    @Override
    public Backend open(Context context) throws IOException {
        Path data = context.dataFolder().toAbsolutePath().normalize();
        Path root = data.resolve(context.get(PATH)).normalize();
        if (!root.startsWith(data)) {
            requireDrive(root, data);
        }
        return new FilesystemBackend(root, new Disk(), Backoff.REAL);
    }

    /** A folder elsewhere may be on a drive that is unplugged. The data folder remembers that it was once there. */
    private static void requireDrive(Path root, Path data) throws IOException {
        Path note =
                data.resolve(".store-" + UUID.nameUUIDFromBytes(root.toString().getBytes(UTF_8)));
        Path parent = root.getParent();
        if (Files.exists(note) && !Files.isDirectory(parent == null ? root : parent)) {
            throw new IOException(
                    "The folder " + root + " is out of reach. Connect its drive, or create it to begin anew.");
        } else if (!Files.exists(note)) {
            try {
                Files.createDirectories(data);
                Files.writeString(note, root + "\n");
            } catch (IOException e) {
                // A data folder that cannot be written may be the very reason for saving elsewhere.
                System.getLogger("dev.kagari").log(System.Logger.Level.DEBUG, "Could not note a store", e);
            }
        }
    }
}
