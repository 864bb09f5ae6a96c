package org.example.zipsaves;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** All values in one archive, which each change replaces whole. One game at a time can have it open. */
final class ZipBackend implements Backend {
    private final Path archive;
    private final FileChannel lock;

    ZipBackend(Path file) throws IOException {
        archive = file.toAbsolutePath();
        Files.createDirectories(archive.getParent());
        lock = FileChannel.open(beside(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new OverlappingFileLockException();
            }
            // From now on a missing archive is a failure, not an empty store.
            if (Files.notExists(archive)) {
                store(Map.of());
            }
        } catch (OverlappingFileLockException e) {
            lock.close();
            throw new IOException(archive + " is in use. Close the other copy of the game.", e);
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    @Override
    public synchronized Optional<Stored> read(Key key) throws IOException {
        return Optional.ofNullable(load().get(key.path())).map(value -> new Stored(value, revision(value)));
    }

    @Override
    public synchronized Revision write(Key key, byte[] bytes) throws IOException {
        Map<String, byte[]> values = load();
        values.put(key.path(), bytes);
        store(values);
        return revision(bytes);
    }

    @Override
    public synchronized WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        if (!expected.equals(read(key).map(Stored::revision).orElse(Revision.ABSENT))) {
            return new WriteResult.Conflict();
        }
        return new WriteResult.Written(write(key, bytes));
    }

    @Override
    public boolean writesConditionally() {
        return true;
    }

    @Override
    public synchronized void delete(Key key) throws IOException {
        Map<String, byte[]> values = load();
        if (values.remove(key.path()) != null) {
            store(values);
        }
    }

    @Override
    public synchronized List<Key> list(Key prefix) throws IOException {
        return load().keySet().stream()
                .map(Key::new)
                .filter(key -> key.isUnder(prefix))
                .toList();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private Map<String, byte[]> load() throws IOException {
        var values = new TreeMap<String, byte[]>();
        try (var zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                values.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
            }
        } catch (IOException e) {
            throw new IOException("Could not read " + archive + " (" + e + "). Restore it from a backup.", e);
        }
        return values;
    }

    /** Writes beside the archive and renames, so that a crash leaves the old one or the new one. */
    private void store(Map<String, byte[]> values) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> value : values.entrySet()) {
                zip.putNextEntry(new ZipEntry(value.getKey()));
                zip.write(value.getValue());
            }
        }
        Path temporary = Files.write(beside(".new"), bytes.toByteArray());
        sync(temporary, StandardOpenOption.WRITE);
        Files.move(temporary, archive, StandardCopyOption.ATOMIC_MOVE);
        // Windows cannot open a folder, and journals the rename instead.
        if (File.separatorChar == '/') {
            sync(archive.resolveSibling("."), StandardOpenOption.READ);
        }
    }

    private Path beside(String ending) {
        return archive.resolveSibling(archive.getFileName() + ending);
    }

    private static void sync(Path path, StandardOpenOption access) throws IOException {
        try (FileChannel channel = FileChannel.open(path, access)) {
            channel.force(true);
        }
    }

    private static Revision revision(byte[] value) {
        return new Revision(UUID.nameUUIDFromBytes(value).toString());
    }
}
