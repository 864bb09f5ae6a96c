package dev.kagari.backends.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.postgres.server.PostgresServer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A server that answers, and says no. Once the cause is lifted, the next call must succeed. */
class RefusalTest extends OnItsOwnDatabase {
    @Test
    void wrongOrMissingPasswordAsksForASignIn() throws IOException {
        sql("CREATE ROLE newcomer LOGIN PASSWORD 'the old one' IN ROLE game");
        Backend backend = open(context.with("user", "newcomer"));
        assertFails(() -> backend.read(KEY), Kind.SIGN_IN_NEEDED, "newcomer", "\"password\"");
        assertFails(() -> open(context.with("password", "")).list(SLOTS), Kind.SIGN_IN_NEEDED, "\"password\"");
        sql("ALTER ROLE newcomer PASSWORD '" + PostgresServer.PASSWORD + "'");
        assertThat(backend.read(KEY)).isEmpty();
    }

    @Test
    void missingDatabaseOrSchemaIsNotAnEmptyStore() throws IOException {
        assertFails(() -> open(context.with("url", server.url("nowhere"))).read(KEY), Kind.DENIED, "Create the");
        Backend backend = open(context.with("url", server.url(database) + "?currentSchema=tide"));
        assertFails(() -> backend.read(KEY), Kind.DENIED, "its schema");
        sql("CREATE SCHEMA tide AUTHORIZATION game");
        backend.write(KEY, OLD);
        assertThat(sql("SELECT name FROM tide.kagari_value")).isEqualTo(KEY.path());
    }

    @Test
    void serverWithoutTheTlsThatIsRequiredIsNotUsed() {
        Backend backend = open(context.with("url", server.url(database) + "?sslmode=require"));
        assertFails(() -> backend.read(KEY), Kind.DENIED, "sslmode");
    }

    @Test
    void callsThatWaitTooLongForTheOneConnectionAreThrottled() throws Exception {
        var patience = new Timeouts(Duration.ofMinutes(1));
        Address address = Address.parse(server.url(database), PostgresServer.USER, PostgresServer.PASSWORD);
        try (patience;
                var pool = new OwnPool(address, 1, patience, new SessionSettings(patience.timeout()));
                Connection held = pool.borrow(patience.fromNow())) {
            assertThatThrownBy(() -> pool.borrow(new Timeouts.Deadline(System.nanoTime())))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            failure -> assertThat(SqlFailure.of(failure)).isEqualTo(SqlFailure.OVERLOADED));
            assertThat(held.isValid(30)).isTrue();
        }
    }

    @Test
    void readOnlyServerStillGivesItsSaves() throws IOException {
        open().write(KEY, OLD);
        sql("ALTER DATABASE " + database + " SET default_transaction_read_only = on");
        Backend backend = open();
        assertFails(() -> backend.write(KEY, NEW), Kind.DENIED, "is read-only", "primary");
        assertThat(bytes(backend)).isEqualTo(OLD);
        server.sql("postgres", "ALTER DATABASE " + database + " RESET ALL");
        backend.write(KEY, NEW);
        assertThat(bytes(backend)).isEqualTo(NEW);
    }

    @Test
    void fullDiskLeavesTheOldSave() throws IOException {
        Backend backend = open();
        Revision revision = backend.write(KEY, OLD);
        // The server's own error for a file that cannot grow. Filling a disk would need the right to mount one.
        sql("""
                CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
                CREATE TRIGGER fill AFTER UPDATE ON kagari_value EXECUTE FUNCTION fill()""");
        assertFails(() -> backend.write(KEY, new byte[100_000], revision), Kind.FULL, "Make room");
        assertThat(bytes(backend)).isEqualTo(OLD);
        sql("DROP TRIGGER fill ON kagari_value");
        assertThat(backend.write(KEY, NEW, revision)).isInstanceOf(WriteResult.Written.class);
    }

    @Test
    void roleNeedsOnlyTheRightsThatTheMessageNames() throws IOException {
        sql("CREATE ROLE modest LOGIN PASSWORD '" + PostgresServer.PASSWORD + "'");
        Backend backend = open(context.with("user", "modest"));
        assertFails(() -> backend.read(KEY), Kind.DENIED, "create them");
        open().write(KEY, OLD);
        assertFails(() -> backend.read(KEY), Kind.DENIED, "kagari_schema");
        sql("GRANT SELECT ON kagari_schema TO modest; GRANT SELECT, INSERT, UPDATE, DELETE ON kagari_value TO modest");
        backend.write(KEY, NEW);
        backend.delete(KEY);
        assertThat(backend.list(SLOTS)).isEmpty();
    }

    @Test
    void serverWithNoConnectionToSpareThrottles() throws IOException {
        sql("ALTER DATABASE " + database + " CONNECTION LIMIT 0");
        Backend backend = open(context.with("timeoutMs", 1000));
        assertFails(() -> backend.read(KEY), Kind.THROTTLED, "max_connections");
        sql("ALTER DATABASE " + database + " CONNECTION LIMIT 1");
        assertThat(backend.read(KEY)).isEmpty();
    }

    @Test
    void lockedTableThrottlesAndLeavesNoSessionWaiting() throws Exception {
        Backend backend = open(context.with("timeoutMs", 2000));
        backend.write(KEY, OLD);
        try (Connection holder = plainSource().getConnection();
                Statement statement = holder.createStatement()) {
            statement.execute("BEGIN; LOCK kagari_value");
            assertFails(() -> backend.write(KEY, NEW), Kind.THROTTLED, "lock");
            assertThat(sql("SELECT count(*) FROM pg_locks WHERE NOT granted")).isEqualTo("0");
        }
        assertThat(bytes(backend)).isEqualTo(OLD);
    }
}
