package dev.kagari.backends.local;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/** The calls on which durability rests, in one place so that a test can watch them and make them fail. */
class Disk {

    void writeAndSync(Path file, byte[] bytes) throws IOException {
        try (FileChannel channel = FileChannel.open(
                file, StandardOpenOption.WRITE, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING)) {
            ByteBuffer rest = ByteBuffer.wrap(bytes);
            while (rest.hasRemaining()) {
                channel.write(rest);
            }
            channel.force(true);
        }
    }

    void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Makes a rename durable. */
    void syncEntry(Path file) throws IOException {
        if (!syncFolder(requireNonNull(file.getParent()))) {
            // NTFS holds a rename in its cache until the file is flushed.
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
        }
    }

    /** False where no folder can be synced: on Windows, and on some network and FUSE drives. */
    boolean syncFolder(Path folder) throws IOException {
        if (WindowsNames.applyTo(folder)) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
            return true;
        } catch (IOException e) {
            if (isUnsupported(e)) {
                return false;
            }
            throw e;
        }
    }

    /** Java tells EINVAL only by the system's words. Syncing a device gives them in the user's language. */
    private static boolean isUnsupported(IOException failure) {
        String reason = failure instanceof FileSystemException known ? known.getReason() : failure.getMessage();
        try (FileChannel device = FileChannel.open(Paths.get("/dev/null"), StandardOpenOption.READ)) {
            device.force(true);
        } catch (IOException refusal) {
            if (Objects.equals(reason, refusal.getMessage())) {
                return true;
            }
        }
        return reason != null && reason.matches("(?i).*(invalid argument|bad file descriptor|not supported).*");
    }
}
