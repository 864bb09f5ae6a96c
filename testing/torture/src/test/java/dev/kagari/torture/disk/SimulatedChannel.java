package dev.kagari.torture.disk;

import static dev.kagari.torture.disk.SimulatedDisk.unsimulated;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** An open file or folder of the simulated disk. Its first read or write is a short one, as any may be. */
final class SimulatedChannel extends FileChannel {
    private final Node node;
    private final Path path;
    private final SimulatedDisk.Kernel kernel;
    private final SimulatedDisk disk;
    private int position;

    SimulatedChannel(Node node, Path path, SimulatedDisk.Kernel kernel, SimulatedDisk disk) {
        this.disk = disk;
        this.node = node;
        this.path = path;
        this.kernel = kernel;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        kernel.allows("read", path);
        byte[] content = file().bytes();
        if (position == content.length) {
            return -1;
        }
        int count = portionOf(Math.min(into.remaining(), content.length - position));
        into.put(content, position, count);
        position += count;
        return count;
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        kernel.allows("write", path);
        byte[] bytes = new byte[portionOf(from.remaining())];
        from.get(bytes);
        file().write(position, bytes);
        position += bytes.length;
        return bytes.length;
    }

    @Override
    public long size() throws IOException {
        kernel.allows("fstat", path);
        return file().bytes().length;
    }

    @Override
    public void force(boolean metadata) throws IOException {
        if (kernel.allows(node instanceof Node.File ? SimulatedDisk.SYNC_FILE : SimulatedDisk.SYNC_FOLDER, path)) {
            disk.sync(node, path);
        }
    }

    /** There is one process, so the lock is always free. */
    @Override
    public FileLock tryLock(long from, long size, boolean shared) throws IOException {
        kernel.allows("lock", path);
        return new FileLock(this, from, size, shared) {
            @Override
            public boolean isValid() {
                return isOpen();
            }

            @Override
            public void release() {}
        };
    }

    @Override
    protected void implCloseChannel() throws IOException {
        disk.close(node);
        kernel.allows("close", path);
    }

    private int portionOf(int wanted) {
        return position == 0 ? (wanted + 1) / 2 : wanted;
    }

    private Node.File file() throws IOException {
        if (node instanceof Node.File file) {
            return file;
        }
        throw new IOException("Is a directory");
    }

    @Override
    public long read(ByteBuffer[] into, int offset, int length) {
        throw unsimulated();
    }

    @Override
    public int read(ByteBuffer into, long at) {
        throw unsimulated();
    }

    @Override
    public long write(ByteBuffer[] from, int offset, int length) {
        throw unsimulated();
    }

    @Override
    public int write(ByteBuffer from, long at) {
        throw unsimulated();
    }

    @Override
    public long position() {
        throw unsimulated();
    }

    @Override
    public FileChannel position(long at) {
        throw unsimulated();
    }

    @Override
    public FileChannel truncate(long size) {
        throw unsimulated();
    }

    @Override
    public long transferTo(long at, long count, WritableByteChannel target) {
        throw unsimulated();
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long at, long count) {
        throw unsimulated();
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long at, long size) {
        throw unsimulated();
    }

    @Override
    public FileLock lock(long at, long size, boolean shared) {
        throw unsimulated();
    }
}
