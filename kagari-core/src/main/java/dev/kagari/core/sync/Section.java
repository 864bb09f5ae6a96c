package dev.kagari.core.sync;

import dev.kagari.api.storage.Key;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** One kind of stored thing, and the rule by which its two halves come level. Used by one round at a time. */
public interface Section {
    /**
     * What a round knows.
     *
     * @param remoteKeys all of the player's. A key that is missing is never taken for one that was deleted
     * @param written the slots' keys that the game has written
     * @param isThorough whether to read again what has been read before
     */
    record Round(List<Key> remoteKeys, Set<Key> written, boolean isThorough) {
        List<Key> remoteUnder(Key prefix) {
            return remoteKeys.stream().filter(key -> key.isUnder(prefix)).toList();
        }
    }

    void sync(Round round) throws IOException;
}
