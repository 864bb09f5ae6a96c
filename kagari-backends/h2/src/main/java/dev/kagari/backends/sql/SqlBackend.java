package dev.kagari.backends.sql;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** One row for each key. */
final class SqlBackend implements Backend {
    private static final int SCHEMA = 1;
    private static final String DUPLICATE_KEY = "23505";
    private static final String INSERT = "INSERT INTO kagari_value (content, revision, name) VALUES (?, ?, ?)";
    private static final String UPDATE = "UPDATE kagari_value SET content = ?, revision = ? WHERE name = ?";

    private final H2Database database;

    private SqlBackend(H2Database database) {
        this.database = database;
    }

    /** Creates the tables if need be. If it fails, the database is closed. */
    static Backend open(H2Database database) throws IOException {
        try {
            // Reading first, so that a full disk does not keep the player from the saves.
            long schema = database.read(SqlBackend::layout);
            if (schema == 0) {
                schema = database.write(SqlBackend::prepare);
            }
            if (schema > SCHEMA) {
                throw new IOException(
                        "The database of saves has layout %s, and this version reads up to %s. Update the game."
                                .formatted(schema, SCHEMA));
            }
            return new SqlBackend(database);
        } catch (IOException e) {
            database.close();
            throw e;
        }
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        return database.read(connection -> {
            try (PreparedStatement select = statement(
                            connection, "SELECT content, revision FROM kagari_value WHERE name = ?", key.path());
                    ResultSet row = select.executeQuery()) {
                return row.next()
                        ? Optional.of(new Stored(row.getBytes(1), new Revision(row.getString(2))))
                        : Optional.empty();
            }
        });
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        String revision = newRevision();
        return database.write(connection -> {
            // Both miss only if another writer creates the row between them.
            boolean written = false;
            while (!written) {
                written = change(connection, UPDATE, bytes, revision, key.path())
                        || change(connection, INSERT, bytes, revision, key.path());
            }
            return new Revision(revision);
        });
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        String revision = newRevision();
        boolean written = database.write(connection -> expected.equals(Revision.ABSENT)
                ? change(connection, INSERT, bytes, revision, key.path())
                : change(connection, UPDATE + " AND revision = ?", bytes, revision, key.path(), expected.token()));
        return written ? new WriteResult.Written(new Revision(revision)) : new WriteResult.Conflict();
    }

    @Override
    public boolean writesConditionally() {
        return true;
    }

    @Override
    public void delete(Key key) throws IOException {
        database.write(connection -> change(connection, "DELETE FROM kagari_value WHERE name = ?", key.path()));
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        // Not a range, whose meaning depends on the collation. Of LIKE's wildcards, a key can hold only this one.
        String pattern = prefix.path().replace("_", "\\_") + "/%";
        return database.read(connection -> {
            var keys = new ArrayList<Key>();
            try (PreparedStatement select =
                            statement(connection, "SELECT name FROM kagari_value WHERE name LIKE ?", pattern);
                    ResultSet rows = select.executeQuery()) {
                while (rows.next()) {
                    keys.add(new Key(rows.getString(1)));
                }
            }
            return keys;
        });
    }

    @Override
    public void close() throws IOException {
        database.close();
    }

    /** The version of the layout, or 0 if there is none yet. */
    private static long layout(Connection connection) throws SQLException {
        return H2Database.numberIn(connection, "SELECT MAX(version) FROM kagari_schema");
    }

    private static int prepare(Connection connection) throws SQLException {
        change(connection, "CREATE TABLE IF NOT EXISTS kagari_schema (version INTEGER PRIMARY KEY)");
        change(
                connection,
                "CREATE TABLE IF NOT EXISTS kagari_value"
                        + " (name VARCHAR(1024) PRIMARY KEY, revision VARCHAR(36) NOT NULL, content BYTEA NOT NULL)");
        change(connection, "INSERT INTO kagari_schema (version) VALUES (?)", SCHEMA);
        return SCHEMA;
    }

    /** Whether a row changed. */
    private static boolean change(Connection connection, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = statement(connection, sql, parameters)) {
            return statement.executeUpdate() > 0;
        } catch (SQLException e) {
            if (DUPLICATE_KEY.equals(e.getSQLState())) {
                return false;
            }
            throw e;
        }
    }

    private static PreparedStatement statement(Connection connection, String sql, Object... parameters)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.length; i++) {
            // A copy, since an embedded database may keep the very array.
            statement.setObject(i + 1, parameters[i] instanceof byte[] bytes ? bytes.clone() : parameters[i]);
        }
        return statement;
    }

    /** Random, since a count would begin again after a delete and make an old revision current. */
    private static String newRevision() {
        return UUID.randomUUID().toString();
    }
}
