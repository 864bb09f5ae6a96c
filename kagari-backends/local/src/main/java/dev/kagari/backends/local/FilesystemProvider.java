package dev.kagari.backends.local;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.wiring.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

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
        return new FilesystemBackend(
                root, root.equals(data) ? root : StoreMarker.require(root, data), new Disk(), Backoff.REAL);
    }
}
