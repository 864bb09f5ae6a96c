package dev.kagari.backends.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.postgres.server.NeedsPostgres;
import dev.kagari.postgres.server.PostgresServer;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.postgresql.ds.PGSimpleDataSource;

/** Gives each test a database, and closes the backends that it opens. */
@NeedsPostgres
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OnItsOwnDatabase {
    static final Key SLOTS = new Key("game/slots");
    static final Key KEY = SLOTS.child("0.save");
    static final byte[] OLD = {1};
    static final byte[] NEW = {2, 2};

    private final List<Backend> opened = new CopyOnWriteArrayList<>();
    PostgresServer server;
    String database;
    TestContext context;

    @BeforeEach
    void createDatabase() throws IOException {
        server = Servers.shared();
        database = server.newDatabase();
        context = Servers.context(database);
    }

    @AfterEach
    void closeBackends() throws IOException {
        for (Backend backend : opened) {
            backend.close();
        }
    }

    Backend open() {
        return open(context);
    }

    Backend open(TestContext with) {
        Backend backend = new PostgresProvider().open(with);
        opened.add(backend);
        return backend;
    }

    static TestContext hosting(DataSource source) {
        return new TestContext("db", Path.of(""), Map.of(), List.of(source));
    }

    /** It has no pool and no timeouts. */
    PGSimpleDataSource plainSource() {
        var source = new PGSimpleDataSource();
        source.setUrl(server.url(database));
        source.setUser(PostgresServer.USER);
        source.setPassword(PostgresServer.PASSWORD);
        return source;
    }

    String sql(String sql) throws IOException {
        return server.sql(database, sql);
    }

    static byte[] bytes(Backend backend) throws IOException {
        return backend.read(KEY).orElseThrow().bytes();
    }

    static void assertFails(ThrowingCallable call, Kind kind, String... words) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        StorageException.class,
                        failure -> assertThat(failure.kind())
                                .as(failure.getMessage())
                                .isEqualTo(kind))
                .hasMessageContainingAll(words)
                .hasMessageNotContaining(PostgresServer.PASSWORD)
                .hasMessageNotContaining("\n");
    }
}
