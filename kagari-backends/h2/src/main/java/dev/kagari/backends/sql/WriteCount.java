package dev.kagari.backends.sql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;

/**
 * The number of writes, kept both in an H2 database and in a file beside it. H2 opens a damaged file at its last valid
 * state, or as a new database, and says nothing; only a count from outside shows that writes are missing.
 */
final class WriteCount {

    private final Path file;
    private long count;

    WriteCount(Path file) {
        this.file = file;
    }

    Path file() {
        return file;
    }

    /** 0 if there is no telling. The file is not synced, so after a power cut it may be behind, but never ahead. */
    long acknowledged() throws IOException {
        String text = Files.exists(file) ? new String(Files.readAllBytes(file), US_ASCII).strip() : "";
        return text.matches("[0-9]{18}") ? Long.parseLong(text) : 0;
    }

    static long in(Connection connection) throws SQLException {
        return H2Database.numberIn(connection, "SELECT MAX(writes) FROM kagari_count");
    }

    /** Counts a write, makes it durable, and only then notes it outside. */
    void sync(Connection connection) throws SQLException, IOException {
        try (Statement statement = connection.createStatement()) {
            if (count == 0) {
                statement.execute("CREATE TABLE IF NOT EXISTS kagari_count (id INTEGER PRIMARY KEY, writes BIGINT)");
            }
            count = in(connection) + 1;
            statement.execute("MERGE INTO kagari_count VALUES (1, " + count + ")");
            // A commit alone leaves the row in memory.
            statement.execute("CHECKPOINT SYNC");
        }
        Files.writeString(
                file,
                String.format(Locale.ROOT, "%018d\n", count),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE);
    }
}
