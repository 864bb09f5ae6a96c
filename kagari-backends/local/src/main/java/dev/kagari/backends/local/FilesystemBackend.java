package dev.kagari.backends.local;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** One file for each key, replaced by writing a temporary file, syncing it, renaming it and syncing the folder. */
final class FilesystemBackend implements Backend {
    private static final int MAX_FILE_BYTES = 128 << 20;

    // One name for all writers, who take turns, so crashes leave at most one such file in a folder.
    private static final String TEMPORARY = ".writing";

    private final Path root;
    // The last folder on the way to the root that was there before this backend.
    private final Path foundation;
    private final Path witness;
    private final Disk disk;
    private final Backoff patience;

    FilesystemBackend(Path root, Disk disk, Backoff patience) throws IOException {
        this(root, root, disk, patience);
    }

    /** {@code witness} exists for as long as the root is the store, and not an empty folder in its place. */
    FilesystemBackend(Path root, Path witness, Disk disk, Backoff patience) throws IOException {
        this.witness = witness;
        this.disk = disk;
        this.patience = patience;
        try {
            foundation = createFolder(root.toAbsolutePath()).toRealPath();
            this.root = root.toRealPath();
        } catch (IOException e) {
            throw StorageException.ofWrite(describe("create the folder", root, e), e, root, 0);
        }
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        Path file = locate(key);
        try {
            return readFile(file);
        } catch (IOException e) {
            throw failure("read", file, e);
        }
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        replace(key, bytes, null);
        return revisionOf(bytes);
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        return replace(key, bytes, expected) ? new WriteResult.Written(revisionOf(bytes)) : new WriteResult.Conflict();
    }

    @Override
    public boolean writesConditionally() {
        return true;
    }

    @Override
    @SuppressWarnings("try") // The lock is only held.
    public void delete(Key key) throws IOException {
        Path file = locate(key);
        Path folder = requireNonNull(file.getParent());
        if (removedAsSpentFolder(file)) {
            return;
        }
        try (FolderLock lock = lock(folder)) {
            if (WindowsNames.applyTo(file)
                    && !Files.readAttributes(file, BasicFileAttributes.class).isDirectory()) {
                // There only a rename can be made durable, and a file that is deleted while it is open keeps its name.
                Path temporary = folder.resolve(TEMPORARY);
                rename(file, temporary);
                patience.whileBusy(temporary, () -> Files.deleteIfExists(temporary));
            } else {
                patience.whileBusy(file, () -> Files.deleteIfExists(file));
                disk.syncFolder(folder);
            }
        } catch (NoSuchFileException e) {
            requireReachable(file);
        } catch (IOException e) {
            throw failure("delete", file, e);
        }
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        Path folder = WindowsNames.resolve(root, prefix);
        var keys = new ArrayList<Key>();
        try {
            collect(folder, prefix, keys);
        } catch (DirectoryIteratorException e) {
            throw failure("list", folder, requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw failure("list", folder, e);
        }
        return keys;
    }

    @Override
    @SuppressWarnings("try") // The lock is only held.
    public List<String> clearDebris(Key prefix) throws IOException {
        Path temporary = WindowsNames.resolve(root, prefix).resolve(TEMPORARY);
        if (!Files.exists(temporary)) {
            return List.of();
        }
        try (FolderLock lock = lock(WindowsNames.resolve(root, prefix))) {
            return patience.whileBusy(temporary, () -> Files.deleteIfExists(temporary))
                    ? List.of(prefix + "/" + TEMPORARY)
                    : List.of();
        } catch (IOException e) {
            throw failure("delete", temporary, e);
        }
    }

    @Override
    public List<Key> scan(Key prefix) throws IOException {
        return filesIn(WindowsNames.resolve(root, prefix)).stream()
                .map(FileAliases::segmentOf)
                .sorted()
                .map(prefix::child)
                .collect(toImmutableList());
    }

    private Path locate(Key key) throws IOException {
        Path file = WindowsNames.resolve(root, key);
        return !FileAliases.isAlias(key.name())
                ? file
                : filesIn(requireNonNull(file.getParent())).stream()
                        .filter(other -> FileAliases.segmentOf(other).equals(key.name()))
                        .findFirst()
                        .orElse(file);
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !FileAliases.isTemporary(entry)
                            && !FileAliases.isOfTheSystem(entry)
                            && Files.isRegularFile(entry))
                    .collect(toImmutableList());
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (UncheckedIOException e) {
            throw failure("list", folder, requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw failure("list", folder, e);
        }
    }

    /** Deleting a prefix whose values are all gone removes the folders and locks that they left. */
    private boolean removedAsSpentFolder(Path path) throws IOException {
        if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        try (Stream<Path> walk = Files.walk(path)) {
            List<Path> entries = walk.sorted(Comparator.reverseOrder()).collect(toImmutableList());
            boolean isSpent = entries.stream()
                    .allMatch(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                            || entry.endsWith(FolderLock.FILE)
                            || FileAliases.isOfTheSystem(entry));
            for (Path entry : isSpent ? entries : List.<Path>of()) {
                patience.whileBusy(entry, () -> Files.deleteIfExists(entry));
            }
            return isSpent;
        } catch (UncheckedIOException e) {
            throw failure("delete", path, requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw failure("delete", path, e);
        }
    }

    private void collect(Path folder, Key prefix, List<Key> keys) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = WindowsNames.nameOf(entry);
                if (!Key.isSegment(name) || FileAliases.isOfTheSystem(entry)) {
                    continue;
                }
                if (isFolder(entry)) {
                    collect(entry, prefix.child(name), keys);
                } else {
                    keys.add(prefix.child(name));
                }
            }
        } catch (NoSuchFileException e) {
            requireReachable(folder);
        }
    }

    /** Unlike {@link Files#isDirectory}, it does not take a folder that cannot be examined for a file. */
    private static boolean isFolder(Path entry) throws IOException {
        try {
            return Files.readAttributes(entry, BasicFileAttributes.class).isDirectory();
        } catch (NoSuchFileException e) {
            // Just deleted, or a broken link. Reading it will tell which.
            return false;
        }
    }

    private Optional<Stored> readFile(Path file) throws IOException {
        return patience.whileBusy(file, () -> readOnce(file));
    }

    private Optional<Stored> readOnce(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
            long size = channel.size();
            if (size > MAX_FILE_BYTES) {
                throw new IOException("it is larger than " + (MAX_FILE_BYTES >> 20) + " MiB, which no save is");
            }
            ByteBuffer buffer = ByteBuffer.allocate((int) size);
            while (buffer.hasRemaining()) {
                if (channel.read(buffer) < 0) {
                    throw new IOException("another program is changing it");
                }
            }
            return Optional.of(new Stored(buffer.array(), revisionOf(buffer.array())));
        } catch (NoSuchFileException e) {
            requireReachable(file);
            return Optional.empty();
        }
    }

    @SuppressWarnings("try") // The lock is only held.
    private boolean replace(Key key, byte[] bytes, @Nullable Revision expected) throws IOException {
        Path file = WindowsNames.resolve(root, key);
        Path folder = requireNonNull(file.getParent());
        try (FolderLock lock = lockCreating(folder)) {
            if (expected != null
                    && !expected.equals(readFile(file).map(Stored::revision).orElse(Revision.ABSENT))) {
                return false;
            }
            // Beside the target, because a move across file systems is not atomic.
            Path temporary = folder.resolve(TEMPORARY);
            try {
                patience.whileBusy(temporary, () -> {
                    disk.writeAndSync(temporary, bytes);
                    return temporary;
                });
                rename(temporary, file);
            } catch (IOException e) {
                // On a full disk, the space is better used by the next attempt.
                discard(temporary, e);
                throw e;
            }
            return true;
        } catch (IOException e) {
            throw StorageException.ofWrite(describe("write", file, e), e, folder, bytes.length);
        }
    }

    private FolderLock lockCreating(Path folder) throws IOException {
        try {
            return lock(folder);
        } catch (NoSuchFileException e) {
            requireReachable(folder);
            createFolder(folder);
            return lock(folder);
        }
    }

    /** The lock file is made only once its folder is durable. Whoever made the folder may have failed before that. */
    private FolderLock lock(Path folder) throws IOException {
        try {
            return FolderLock.acquire(folder, patience, StandardOpenOption.WRITE);
        } catch (NoSuchFileException e) {
            syncWayTo(folder);
            return FolderLock.acquire(folder, patience, StandardOpenOption.WRITE, StandardOpenOption.CREATE);
        }
    }

    /** Durably. */
    private void rename(Path from, Path to) throws IOException {
        patience.whileBusy(to, Backoff.ATTEMPTS, () -> {
            disk.rename(from, to);
            return to;
        });
        patience.whileBusy(to, () -> {
            disk.syncEntry(to);
            return to;
        });
    }

    /** Returns the nearest folder that was already there. */
    private static Path createFolder(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent == null || Files.isDirectory(folder)) {
            return folder;
        }
        Path existing = createFolder(parent);
        Files.createDirectories(folder);
        return existing;
    }

    /** A file is only as durable as the entries of the folders above it. */
    private void syncWayTo(Path folder) throws IOException {
        for (Path step = folder; step != null; step = step.getParent()) {
            try {
                disk.syncFolder(step);
            } catch (IOException e) {
                if (step.startsWith(foundation)) {
                    throw e;
                }
                // Further up, an earlier launch may have made a folder, but most are not ours and some refuse.
                return;
            }
        }
    }

    /** Without the root, or past a broken link, a missing file may be a disconnected drive rather than an empty slot. */
    private void requireReachable(Path missing) throws IOException {
        for (Path path = missing; path != null && !Files.exists(path); path = path.getParent()) {
            if (Files.isSymbolicLink(path)) {
                throw new IOException("what the link " + path + " leads to is gone");
            }
        }
        if (!Files.isDirectory(root) || !Files.exists(witness)) {
            throw new IOException("the folder " + root + " is gone");
        }
    }

    private static void discard(Path temporary, IOException failure) {
        try {
            Files.deleteIfExists(temporary);
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }

    /** Made from the content, because file times are too coarse to tell two writes apart. */
    private static Revision revisionOf(byte[] bytes) {
        // In halves: bytes that end in their own CRC can all have one CRC as a whole.
        int half = bytes.length / 2;
        var head = new CRC32();
        var tail = new CRC32();
        head.update(bytes, 0, half);
        tail.update(bytes, half, bytes.length - half);
        return new Revision(bytes.length + "-" + Long.toHexString(head.getValue() << 32 | tail.getValue()));
    }

    private static IOException failure(String action, Path path, IOException cause) {
        return StorageException.ofFile(describe(action, path, cause), cause);
    }

    private static String describe(String action, Path path, IOException cause) {
        String reason = cause instanceof FileSystemException known ? known.getReason() : cause.getMessage();
        if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof FileAlreadyExistsException || cause instanceof NotDirectoryException) {
            reason = cause.getMessage() + " is not a folder";
        }
        return String.format(
                "Could not %s %s: %s. Check that the folder is there, can be written and has free space.",
                action, path, reason == null ? cause : reason);
    }
}
