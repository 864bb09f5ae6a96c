package dev.kagari.backends.local;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets one writer at a time into a folder, over all threads and processes. A killed holder's lock goes with it. */
final class FolderLock implements Closeable {
    static final String FILE = ".lock";

    // The system's locks belong to the process, and closing any channel on the file drops them, so threads queue first.
    private static final Set<Path> HELD = new HashSet<>();

    private final Path folder;
    private final FileChannel channel;

    private FolderLock(Path folder, FileChannel channel) {
        this.folder = folder;
        this.channel = channel;
    }

    /** Locks a folder, which must be given by its real path. */
    static FolderLock acquire(Path folder, Backoff patience, OpenOption... options) throws IOException {
        enter(folder);
        FileChannel channel = null;
        try {
            Path file = folder.resolve(FILE);
            channel = patience.whileBusy(file, () -> FileChannel.open(file, options));
            for (int attempt = 0; channel.tryLock() == null; attempt++) {
                if (!patience.waitAfter(attempt, Backoff.ATTEMPTS)) {
                    throw new IOException("another copy of the game has locked the folder and does not let go");
                }
            }
            return new FolderLock(folder, channel);
        } catch (IOException | RuntimeException e) {
            leave(folder, channel);
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        leave(folder, channel);
    }

    private static void enter(Path folder) throws InterruptedIOException {
        synchronized (HELD) {
            try {
                while (!HELD.add(folder)) {
                    HELD.wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the wait for another thread was interrupted");
            }
        }
    }

    private static void leave(Path folder, @Nullable FileChannel channel) throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            synchronized (HELD) {
                HELD.remove(folder);
                HELD.notifyAll();
            }
        }
    }
}
