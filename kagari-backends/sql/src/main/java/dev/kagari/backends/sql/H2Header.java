package dev.kagari.backends.sql;

import java.nio.file.Path;
import java.sql.SQLException;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/**
 * When H2 2.5.252 puts a write into a gap in its file, it points the file's header at the write before. After a crash it
 * trusts that header, and so drops a write that it had synced. Its scan of the whole file does find that write.
 */
final class H2Header {
    private static final String CLOSED_CLEANLY = "clean";

    private H2Header() {}

    /** Whether a scan finds a later write than the header leads to. It changes nothing. */
    static boolean lagsIn(Path file) throws SQLException {
        try {
            long byHeader;
            try (MVStore store = at(file).readOnly().open()) {
                if (store.getStoreHeader().containsKey(CLOSED_CLEANLY)) {
                    return false;
                }
                byHeader = store.getCurrentVersion();
            }
            try (MVStore store = at(file).readOnly().recoveryMode().open()) {
                return store.getCurrentVersion() > byHeader;
            }
        } catch (RuntimeException | AssertionError e) {
            if (e instanceof MVStoreException known && known.getErrorCode() == DataUtils.ERROR_FILE_LOCKED) {
                throw new SQLException(e);
            }
            // The scan has stumbled over damage. The count of writes will tell whether anything is missing.
            return false;
        }
    }

    /** Points the header at the last write that a scan finds. */
    static void mend(Path file) throws SQLException {
        try {
            // Closing writes the header. No table is opened in this mode, which takes a damaged page for an empty one.
            at(file).recoveryMode().open().close();
        } catch (RuntimeException | AssertionError e) {
            throw new SQLException(e);
        }
    }

    private static MVStore.Builder at(Path file) {
        return new MVStore.Builder().fileName(file.toString()).autoCommitDisabled();
    }
}
