package dev.kagari.core.slots;

import dev.kagari.core.storage.BackendHandle;
import java.io.IOException;
import java.util.List;

/** What one store held of a slot when it was read, and the way to change that. Not thread-safe. */
public interface SlotReplica {
    BackendHandle backend();

    List<StoredSave> saves();

    /** Whether the store has this save where it belongs. */
    boolean holds(StoredSave save);

    /** False, with the slot left as it is, if another writer has changed it since it was read. */
    boolean write(StoredSave save, byte[] bytes) throws IOException;

    /** Removes what is obsolete, going by a resolution of what this store alone holds. */
    void removeObsolete(Resolution own) throws IOException;
}
