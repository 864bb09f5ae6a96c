package dev.kagari.backends.postgres;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Creates the tables, and knows the version of their layout. */
final class Tables {
    private static final int VERSION = 1;
    // "kagari" in ASCII.
    private static final long LOCK = 0x6b6167617269L;

    // One transaction. IF NOT EXISTS alone fails when two processes race. Under "C", a prefix is a range of the index.
    private static final String CREATE = """
            SELECT pg_advisory_xact_lock(%s);
            CREATE TABLE IF NOT EXISTS kagari_value (
                name text COLLATE "C" PRIMARY KEY,
                revision text COLLATE "C" NOT NULL,
                content bytea NOT NULL);
            CREATE TABLE IF NOT EXISTS kagari_schema (version integer PRIMARY KEY);
            INSERT INTO kagari_schema VALUES (%s) ON CONFLICT DO NOTHING""".formatted(LOCK, VERSION);

    private Tables() {}

    /** Only reads if the tables are there, so that the role need not be allowed to create any. */
    static void prepare(Connection connection, String database) throws SQLException, IOException {
        try (Statement statement = connection.createStatement()) {
            if (number(statement, "SELECT count(to_regclass('kagari_schema'))") == 0) {
                statement.execute(CREATE);
            }
            int found = number(statement, "SELECT max(version) FROM kagari_schema");
            if (found > VERSION) {
                throw new IOException("%s has layout %s, and this version knows only %s. Update the game."
                        .formatted(database, found, VERSION));
            }
        }
    }

    private static int number(Statement statement, String query) throws SQLException {
        try (ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getInt(1);
        }
    }
}
