package dev.kagari.backends.sql;

import java.nio.file.Path;
import java.sql.SQLException;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/**
 * When H2 2.5.252 puts a write into a gap in its file, it points the file's header at the write before. After a crash it
 * trusts that header, and so drops a write that it had synced. Its scan of the whole file does find that write.
 */
final class H2Recovery {
    private static final String CLOSED_CLEANLY = "clean";

    private H2Recovery() {}

    /** Returns whether a write lay beyond the header, which now leads to it. Any other file is left as it is. */
    static boolean findsLastWrite(Path file) throws SQLException {
        try {
            long byHeader;
            try (MVStore store = at(file).readOnly().open()) {
                if (store.getStoreHeader().containsKey(CLOSED_CLEANLY)) {
                    return false;
                }
                byHeader = store.getCurrentVersion();
            }
            try (MVStore store = at(file).readOnly().recoveryMode().open()) {
                if (store.getCurrentVersion() <= byHeader) {
                    return false;
                }
            }
            // Closing writes the header. No table is opened in this mode, which would take a damaged page for an empty
            // one.
            at(file).recoveryMode().open().close();
            return true;
        } catch (MVStoreException e) {
            throw new SQLException(e);
        }
    }

    private static MVStore.Builder at(Path file) {
        return new MVStore.Builder().fileName(file.toString()).autoCommitDisabled();
    }
}
