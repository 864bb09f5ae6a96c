package dev.kagari.core.sync;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Slot;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.core.storage.StorageWork;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Brings one kind of stored thing to the same state in both stores. Used by one round at a time. */
public interface SyncStep {
    /**
     * What a round knows.
     *
     * @param remoteKeys all of the player's. A key that is missing is never taken for one that was deleted
     * @param written the manual slots that the game has written
     * @param isThorough whether to read again what has been read before
     */
    record Round(List<Key> remoteKeys, Set<Slot> written, boolean isThorough) {
        List<Key> remoteUnder(Key prefix) {
            return remoteKeys.stream().filter(key -> key.isUnder(prefix)).collect(toImmutableList());
        }
    }

    void sync(Round round) throws IOException;

    /** Keeps one item that fails from holding up the rest, unless they would only meet the same failure. */
    static <T> void tryEach(Collection<T> items, StorageWork.On<T> work) throws IOException {
        IOException first = null;
        for (T item : items) {
            try {
                work.run(item);
            } catch (IOException e) {
                if (StorageException.kindOf(e).filter(SyncStep::failsEveryCall).isPresent()) {
                    throw e;
                }
                first = requireNonNullElse(first, e);
            }
        }
        if (first != null) {
            throw first;
        }
    }

    private static boolean failsEveryCall(StorageException.Kind kind) {
        return switch (kind) {
            case UNREACHABLE, THROTTLED, SIGN_IN_NEEDED -> true;
            case FULL, DENIED, CONFLICT -> false;
        };
    }
}
