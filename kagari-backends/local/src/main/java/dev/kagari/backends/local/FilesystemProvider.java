package dev.kagari.backends.local;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import java.io.IOException;

/** Keeps each value in a file under the data folder. */
public final class FilesystemProvider implements BackendProvider {
    @Override
    public String name() {
        return "filesystem";
    }

    @Override
    public Backend open(Context context) throws IOException {
        return new Uninterrupted(new FilesystemBackend(context.dataFolder(), new Disk(), Patience.REAL));
    }
}
