package dev.kagari.api.storage;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Stores opaque bytes by key. Thread-safe, and safe beside other processes that use the same store.
 *
 * <p>A failure of storage is an {@link IOException} with a message fit for a player, never "absent". A write is atomic,
 * and as durable as the store can make it by the time it returns. One that throws leaves the old value or the new one.
 */
public interface Backend extends Closeable {
    /** Returns the bytes and the revision of one and the same write, or empty if the key is absent. */
    Optional<Stored> read(Key key) throws IOException;

    /** Replaces whatever the key holds. */
    Revision write(Key key, byte[] bytes) throws IOException;

    /** Replaces the value only if {@code expected} is current. {@link Revision#ABSENT} creates. */
    WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException;

    /** Whether the check and the write of a conditional write are one atomic act. If not, say so here. */
    boolean writesConditionally();

    /** Removes the key. Removing an absent key succeeds. */
    void delete(Key key) throws IOException;

    /** Returns every key under the prefix, in any order. Unfinished writes never appear. */
    List<Key> list(Key prefix) throws IOException;

    /** Removes what writes that were cut short have left directly under the prefix, and names each piece. It removes no value. */
    default List<String> clearDebris(Key prefix) throws IOException {
        return List.of();
    }

    /**
     * For a store into which other programs put files, as a sync tool does: every file directly under the prefix,
     * whatever its name. One whose name is no key gets an alias, which {@link #read} and {@link #delete} take. An alias
     * begins with the name in lower case, with hyphens for what a key cannot hold.
     */
    default List<Key> scan(Key prefix) throws IOException {
        return List.of();
    }

    /** Whether values outlive the process. Kagari trusts only such a store to remember that a save was deleted. */
    default boolean isDurable() {
        return true;
    }

    @Override
    default void close() throws IOException {}
}
