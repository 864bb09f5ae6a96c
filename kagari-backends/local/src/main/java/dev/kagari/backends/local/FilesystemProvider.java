package dev.kagari.backends.local;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.wiring.Setting;
import java.io.IOException;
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
        return new FilesystemBackend(context.dataFolder().resolve(context.get(PATH)), new Disk(), Patience.REAL);
    }
}
