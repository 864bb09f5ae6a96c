package dev.kagari.backends.sql;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/**
 * When H2 2.5.252 puts a write into a gap in its file, it points the file's header at the write before. After a crash it
 * trusts that header, and so drops a write that it had synced. Its scan of the whole file does find that write.
 *
 * <p>Rarely it also opens a file that it closed cleanly at an older write than the header names. The scan finds the last one
 * there too.
 */
final class H2Header {
    private static final String CLOSED_CLEANLY = "clean";
    private static final String VERSION = "version";

    private H2Header() {}

    /** Whether a scan finds a later write than the header leads to. It changes nothing. */
    static boolean lagsIn(Path file) throws SQLException {
        try {
            long byHeader;
            try (MVStore store = at(file).readOnly().open()) {
                Map<String, Object> header = store.getStoreHeader();
                byHeader = store.getCurrentVersion();
                if (header.containsKey(CLOSED_CLEANLY) && byHeader >= DataUtils.readHexLong(header, VERSION, 0)) {
                    return false;
                }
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
        // Closing writes the header. No table is opened in this mode, which takes a damaged page for an empty one.
        try (MVStore store = at(file).recoveryMode().open()) {
            // A write that forgets the dead parts of the file, since one that is not where it is listed makes H2 go
            // back.
            store.setRetentionTime(0);
            store.setVersionsToKeep(0);
            for (int write = 0; write < 2; write++) {
                store.setStoreVersion(store.getStoreVersion());
                store.commit();
                store.sync();
            }
        } catch (RuntimeException | AssertionError e) {
            throw new SQLException(e);
        }
    }

    private static MVStore.Builder at(Path file) {
        return new MVStore.Builder().fileName(file.toString()).autoCommitDisabled();
    }
}
