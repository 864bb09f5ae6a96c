package dev.kagari.torture.disk;

import com.google.common.reflect.Reflection;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A file system in memory that tells of each system call before it is made. It takes the place of Java's own, below
 * {@link Files} and {@link FileChannel}, so the backend runs unchanged and has no way round it.
 */
final class SimulatedDisk extends FileSystemProvider {
    static final String SYNC_FILE = "fsync of a file";
    static final String SYNC_FOLDER = "fsync of a folder";

    /** Stands between a program and the disk. */
    interface Kernel {
        /** Throws to fail the call. Returns false to take an fsync out. */
        boolean allows(String call, Path path) throws IOException;
    }

    private final SimulatedPaths paths = new SimulatedPaths(this);
    private final Node.Folder top;
    private final Kernel kernel;
    private final WindowsRules windows;
    long room = Long.MAX_VALUE;

    SimulatedDisk(Node.Folder top, Kernel kernel) {
        this(top, kernel, null);
    }

    /** {@code windows} is null for the rules of POSIX. */
    SimulatedDisk(Node.Folder top, Kernel kernel, WindowsRules windows) {
        this.windows = windows;
        this.top = top;
        this.kernel = kernel;
    }

    Path path(String absolute) {
        return paths.getPath(absolute);
    }

    @Override
    public synchronized FileChannel newFileChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        kernel.allows("open", path);
        if (options.contains(StandardOpenOption.CREATE)
                && !parentOf(path).entries().containsKey(nameOf(path))) {
            parentOf(path).link(nameOf(path), new Node.File());
        }
        Node node = find(path);
        if (windows != null) {
            windows.open(node, path);
        }
        if (options.contains(StandardOpenOption.TRUNCATE_EXISTING)) {
            ((Node.File) node).truncate();
        }
        return new SimulatedChannel(node, path, kernel, this);
    }

    String separator() {
        return windows == null ? "/" : "\\";
    }

    synchronized void sync(Node node, Path path) throws IOException {
        node.sync();
        // NTFS flushes its log up to the file's last change, which holds the making of the folders above it.
        for (Path above = path.getParent(); windows != null && above != null; above = above.getParent()) {
            find(above).sync();
        }
    }

    synchronized void close(Node node) {
        if (windows != null) {
            windows.close(node);
        }
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return newFileChannel(path, options, attributes);
    }

    @Override
    public synchronized DirectoryStream<Path> newDirectoryStream(Path path, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        kernel.allows("readdir", path);
        List<Path> entries =
                folderAt(path).entries().keySet().stream().map(path::resolve).toList();
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return entries.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public synchronized void createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
        kernel.allows("mkdir", path);
        if (parentOf(path).entries().containsKey(nameOf(path))) {
            throw new FileAlreadyExistsException(path.toString());
        }
        parentOf(path).link(nameOf(path), new Node.Folder());
    }

    @Override
    public synchronized void delete(Path path) throws IOException {
        kernel.allows("unlink", path);
        if (find(path) instanceof Node.Folder folder && !folder.entries().isEmpty()) {
            throw new DirectoryNotEmptyException(path.toString());
        }
        if (windows != null) {
            windows.requireClosed(find(path), path);
        }
        parentOf(path).unlink(nameOf(path));
    }

    @Override
    public synchronized void move(Path from, Path to, CopyOption... options) throws IOException {
        kernel.allows("rename", to);
        if (!from.getParent().equals(to.getParent()) || !List.of(options).contains(StandardCopyOption.ATOMIC_MOVE)) {
            throw unsimulated();
        }
        Node moved = find(from);
        if (windows != null) {
            windows.requireClosed(moved, from);
            windows.requireClosed(parentOf(to).entries().get(nameOf(to)), to);
            windows.offerToScanner(moved);
        }
        parentOf(from).rename(nameOf(from), nameOf(to));
    }

    @Override
    public synchronized void checkAccess(Path path, AccessMode... modes) throws IOException {
        kernel.allows("access", path);
        find(path);
    }

    @Override
    public synchronized <A extends BasicFileAttributes> A readAttributes(
            Path path, Class<A> type, LinkOption... options) throws IOException {
        kernel.allows("stat", path);
        boolean isFolder = find(path) instanceof Node.Folder;
        return Reflection.newProxy(type, (self, method, arguments) -> switch (method.getName()) {
            case "isDirectory" -> isFolder;
            case "isRegularFile" -> !isFolder;
            case "isSymbolicLink" -> false;
            case "fileKey" -> null;
            default -> throw unsimulated();
        });
    }

    /** An error, so that no handler takes it for a failure of the disk. */
    static AssertionError unsimulated() {
        return new AssertionError("The backend makes a call that the simulated disk has yet to learn.");
    }

    private Node find(Path path) throws IOException {
        Node node = path.getParent() == null ? top : parentOf(path).entries().get(nameOf(path));
        if (node == null) {
            throw new NoSuchFileException(path.toString());
        }
        return node;
    }

    private Node.Folder folderAt(Path path) throws IOException {
        if (find(path) instanceof Node.Folder folder) {
            return folder;
        }
        throw new NotDirectoryException(path.toString());
    }

    private Node.Folder parentOf(Path path) throws IOException {
        return folderAt(path.getParent());
    }

    private String nameOf(Path path) throws IOException {
        return windows == null ? path.getFileName().toString() : WindowsRules.nameOf(path);
    }

    @Override
    public String getScheme() {
        throw unsimulated();
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
        throw unsimulated();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw unsimulated();
    }

    @Override
    public Path getPath(URI uri) {
        throw unsimulated();
    }

    @Override
    public void copy(Path from, Path to, CopyOption... options) {
        throw unsimulated();
    }

    @Override
    public boolean isSameFile(Path one, Path other) {
        throw unsimulated();
    }

    @Override
    public boolean isHidden(Path path) {
        throw unsimulated();
    }

    @Override
    public FileStore getFileStore(Path path) {
        return new SimulatedStore(room);
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        throw unsimulated();
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) {
        throw unsimulated();
    }

    @Override
    public void setAttribute(Path path, String name, Object value, LinkOption... options) {
        throw unsimulated();
    }
}
