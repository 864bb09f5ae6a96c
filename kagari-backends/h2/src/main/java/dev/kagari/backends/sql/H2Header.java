package dev.kagari.backends.sql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.h2.mvstore.DataUtils;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/**
 * When H2 2.5.252 puts a write into a gap in its file, it points the file's header at the write before. After a crash it
 * trusts that header, and so drops a write that it had synced. Its scan of the whole file does find that write.
 *
 * <p>After a crash it also reuses dead parts of the file that it still lists. If it then closes cleanly, the next opening
 * misses such a part and goes back to an old write. A file that is not marked clean is spared that check.
 */
final class H2Header {
    private static final String CLOSED_CLEANLY = "clean";
    private static final String VERSION = "version";
    private static final String CHECKSUM = "fletcher";
    private static final int BLOCK = 4096;
    // H2's own, and the layout, the values and the count.
    private static final int TABLES = 4;

    private H2Header() {}

    /** Whether the file ends before Kagari's first write. Any other trouble is left for a connection to name. */
    static boolean leadsNowhereIn(Path file) {
        try (MVStore store = at(file).readOnly().open()) {
            return store.getMapNames().stream()
                            .filter(name -> name.startsWith("table."))
                            .count()
                    < TABLES;
        } catch (RuntimeException | AssertionError e) {
            return false;
        }
    }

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

    /** Points the header at the last write that a scan finds. It needs no free space. */
    static void repair(Path file) throws SQLException, IOException {
        // Closing writes the header. No table is opened in this mode, which takes a damaged page for an empty one.
        try {
            at(file).recoveryMode().open().close();
        } catch (RuntimeException | AssertionError e) {
            throw new SQLException(e);
        }
        unmarkClean(file);
    }

    /** The header is a line of text with a checksum, in each of the first two blocks. */
    private static void unmarkClean(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            if (channel.tryLock() == null) {
                return;
            }
            ByteBuffer old = ByteBuffer.allocate(BLOCK);
            channel.read(old, 0);
            HashMap<String, String> header = DataUtils.parseMap(new String(old.array(), ISO_8859_1).split("\n", 2)[0]);
            header.keySet().removeAll(List.of(CLOSED_CLEANLY, CHECKSUM));
            StringBuilder line = DataUtils.appendMap(new StringBuilder(), header);
            DataUtils.appendMap(
                    line, CHECKSUM, DataUtils.getFletcher32(line.toString().getBytes(ISO_8859_1), 0, line.length()));
            byte[] block = Arrays.copyOf(line.append('\n').toString().getBytes(ISO_8859_1), BLOCK);
            for (int copy = 0; copy < 2; copy++) {
                channel.write(ByteBuffer.wrap(block), (long) copy * BLOCK);
                channel.force(false);
            }
        }
    }

    private static MVStore.Builder at(Path file) {
        return new MVStore.Builder().fileName(file.toString()).autoCommitDisabled();
    }
}
