package dev.kagari.core.player;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.backport.Hex;
import dev.kagari.api.storage.Key;
import dev.kagari.core.save.Ids;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Log;
import java.io.IOException;
import java.util.Collection;

/**
 * Meta in files that are never changed. A writer adds one with all that it knows and then removes those that it has
 * taken in, so that no race can lose a flag, even where a conditional write is not atomic.
 */
public final class MetaParts {
    private static final String PART = "part-";

    private MetaParts() {}

    public static boolean isPart(Key key) {
        return key.name().startsWith(PART);
    }

    /** Adds a part, and removes the parts among {@code takenIn} from the store and from that collection. */
    public static Key replace(BackendHandle backend, Key folder, byte[] sealed, Collection<Key> takenIn)
            throws IOException {
        Key part = folder.child(PART + Hex.of(Ids.next()) + ".meta");
        backend.write(part, sealed);
        try {
            for (Key old : takenIn.stream().filter(MetaParts::isPart).collect(toImmutableList())) {
                backend.delete(old);
                takenIn.remove(old);
            }
        } catch (IOException e) {
            Log.debug("An old part of meta stays until the next write", e);
        }
        return part;
    }
}
