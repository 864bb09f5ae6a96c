package dev.kagari.backends.remote;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is particular to one remote store. Each method is one attempt, and throws a {@link RetryableException} if another might
 * succeed. Only a reply that says in the service's own words that there is no such value counts as absent. Thread-safe.
 */
public interface RemoteService {
    Optional<Stored> read(Key key) throws IOException;

    /** Whether the key holds a value, asked in a way that does not lag as a listing may. */
    default boolean has(Key key) throws IOException {
        return read(key).isPresent();
    }

    /** Writes if {@code expected} is current, or in any case if it is null. */
    WriteResult write(Key key, byte[] bytes, @Nullable Revision expected) throws IOException;

    /** See {@link Backend#writesConditionally}. */
    boolean isAtomic();

    void delete(Key key) throws IOException;

    /** One page of a listing, which may hold other keys too. The first page has the empty cursor. */
    Page list(Key prefix, String cursor) throws IOException;

    /** Keys that this device created lately, perhaps in an earlier run, and that a listing may not show yet. */
    default Set<Key> latelyCreated() {
        return Set.of();
    }

    default void close() {}

    /**
     * Part of a listing.
     *
     * @param next the cursor to go on from, if there is more
     */
    record Page(List<Key> keys, Optional<String> next) {
        /** The answer to a cursor that the service no longer takes. */
        public static final Page START_OVER = new Page(List.of(), Optional.of(""));
    }

    /** The key with this path, or nothing for the name of someone else's file. */
    static Optional<Key> keyAt(String path) {
        return Stream.of(path.split("/", -1)).allMatch(Key::isSegment) ? Optional.of(new Key(path)) : Optional.empty();
    }
}
