package dev.kagari.backends.local;

import dev.kagari.api.storage.Backend;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** Opens the filesystem backend without its pauses. It lies in the backend's package, whose classes are not public. */
public final class ImpatientFiles {
    private ImpatientFiles() {}

    public static Backend open(Path root) throws IOException {
        return new FilesystemBackend(root, new Disk(), millis -> {});
    }

    /** For several threads, one of which may hold a file that another waits for. */
    public static Backend openYielding(Path root) throws IOException {
        return new FilesystemBackend(root, new Disk(), millis -> LockSupport.parkNanos(millis * 50_000));
    }
}
