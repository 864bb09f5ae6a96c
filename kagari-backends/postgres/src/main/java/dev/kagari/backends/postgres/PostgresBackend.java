package dev.kagari.backends.postgres;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One row for each key.
 *
 * <p>A statement whose caller gave up may still reach the server, after later ones. Each is therefore written so that
 * it can be sent twice, and undoes no later write.
 */
final class PostgresBackend implements Backend {
    private static final String READ = "SELECT content, revision FROM kagari_value WHERE name = ?";
    private static final String REVISION = "SELECT revision FROM kagari_value WHERE name = ?";
    private static final String LIST = "SELECT name FROM kagari_value WHERE name > ? AND name < ?";
    private static final String UPSERT = "INSERT INTO kagari_value AS old (content, revision, name) VALUES (?, ?, ?)"
            + " ON CONFLICT (name) DO UPDATE SET content = excluded.content, revision = excluded.revision";
    private static final String WRITE = UPSERT + " WHERE old.revision NOT BETWEEN excluded.revision AND ?";
    private static final String CREATE = UPSERT + " WHERE old.revision = excluded.revision";
    private static final String REPLACE =
            "UPDATE kagari_value SET content = ?, revision = ? WHERE name = ? AND (revision = ? OR revision = ?)";
    private static final String DELETE = "DELETE FROM kagari_value WHERE name = ? AND revision = ?";

    private final Database database;
    private final SessionSettings guard;
    private final Revisions revisions = new Revisions();

    PostgresBackend(Database database, SessionSettings guard) {
        this.database = database;
        this.guard = guard;
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        return database.call(connection -> guard.query(
                connection,
                READ,
                row -> row.next()
                        ? Optional.of(new Stored(row.getBytes(1), new Revision(row.getString(2))))
                        : Optional.empty(),
                key.path()));
    }

    @Override
    public Revision write(Key key, byte[] bytes) throws IOException {
        return database.call(bytes.length, connection -> {
            String revision;
            // It gives way to a later write of this backend's. If its caller is still here, it becomes the later one.
            do {
                revision = revisions.next();
            } while (!guard.change(connection, WRITE, bytes, revision, key.path(), revisions.end()));
            return new Revision(revision);
        });
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, Revision expected) throws IOException {
        // The same in every attempt, so that one accepts the row of another whose reply was lost.
        String revision = revisions.next();
        var unanswered = new AtomicInteger();
        boolean written = database.call(bytes.length, connection -> {
            unanswered.incrementAndGet();
            try {
                boolean changed = expected.equals(Revision.ABSENT)
                        ? guard.change(connection, CREATE, bytes, revision, key.path())
                        : guard.change(connection, REPLACE, bytes, revision, key.path(), expected.token(), revision);
                unanswered.decrementAndGet();
                return changed;
            } catch (SQLException e) {
                if (!SqlFailure.of(e).leavesDoubt()) {
                    unanswered.decrementAndGet();
                }
                throw e;
            }
        });
        if (!written && unanswered.get() > 0) {
            throw new StorageException(
                    StorageException.Kind.UNREACHABLE,
                    "%s did not confirm a write to %s, which another writer has changed too. Try again."
                            .formatted(database.describe(), key));
        }
        return written ? new WriteResult.Written(new Revision(revision)) : new WriteResult.Conflict();
    }

    @Override
    public boolean writesConditionally() {
        return true;
    }

    @Override
    public void delete(Key key) throws IOException {
        database.call(connection -> {
            Optional<String> found;
            do {
                found = guard.query(
                        connection,
                        REVISION,
                        row -> row.next() ? Optional.of(row.getString(1)) : Optional.empty(),
                        key.path());
            } while (found.isPresent() && !guard.change(connection, DELETE, key.path(), found.get()));
            return key;
        });
    }

    @Override
    public List<Key> list(Key prefix) throws IOException {
        // In ASCII, 0 follows the slash.
        return database.call(connection ->
                guard.query(connection, LIST, PostgresBackend::keys, prefix.path() + "/", prefix.path() + "0"));
    }

    @Override
    public void close() {
        database.close();
    }

    private static List<Key> keys(ResultSet rows) throws SQLException {
        var keys = new ArrayList<Key>();
        while (rows.next()) {
            keys.add(new Key(rows.getString(1)));
        }
        return keys;
    }
}
