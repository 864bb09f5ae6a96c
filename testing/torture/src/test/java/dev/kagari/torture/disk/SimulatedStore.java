package dev.kagari.torture.disk;

import java.nio.file.FileStore;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileStoreAttributeView;

/** The simulated disk's free space. */
final class SimulatedStore extends FileStore {
    private final long room;

    SimulatedStore(long room) {
        this.room = room;
    }

    @Override
    public long getUsableSpace() {
        return room;
    }

    @Override
    public String name() {
        throw SimulatedDisk.unsimulated();
    }

    @Override
    public String type() {
        throw SimulatedDisk.unsimulated();
    }

    @Override
    public boolean isReadOnly() {
        throw SimulatedDisk.unsimulated();
    }

    @Override
    public long getTotalSpace() {
        throw SimulatedDisk.unsimulated();
    }

    @Override
    public long getUnallocatedSpace() {
        throw SimulatedDisk.unsimulated();
    }

    @Override
    public boolean supportsFileAttributeView(Class<? extends FileAttributeView> type) {
        throw SimulatedDisk.unsimulated();
    }

    @Override
    public boolean supportsFileAttributeView(String name) {
        throw SimulatedDisk.unsimulated();
    }

    @Override
    public <V extends FileStoreAttributeView> V getFileStoreAttributeView(Class<V> type) {
        throw SimulatedDisk.unsimulated();
    }

    @Override
    public Object getAttribute(String name) {
        throw SimulatedDisk.unsimulated();
    }
}
