package dev.kagari.backends.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.StorageException.Kind;
import dev.kagari.postgres.server.PostgresServer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostDataSourceTest extends OnItsOwnDatabase {
    static HikariDataSource pool(String url, int size) {
        var pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setUsername(PostgresServer.USER);
        pool.setPassword(PostgresServer.PASSWORD);
        pool.setMaximumPoolSize(size);
        return pool;
    }

    @Test
    void writeIsCommittedAndTheConnectionGoesBackAsItCame() throws Exception {
        try (Connection connection = plainSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("SET synchronous_commit = off");
            connection.setAutoCommit(false);
            var closings = new AtomicInteger();
            // As from a pool that resets nothing.
            Connection lent = standIn(
                    Connection.class,
                    (proxy, method, arguments) -> method.getName().equals("close")
                            ? closings.incrementAndGet()
                            : method.invoke(connection, arguments));
            try (Backend backend = open(hosting(standIn(DataSource.class, (proxy, method, arguments) -> lent)))) {
                backend.write(KEY, NEW);
            }
            assertThat(bytes(open())).isEqualTo(NEW);
            assertThat(closings).hasValue(1);
            assertThat(connection.getAutoCommit()).isFalse();
            assertThat(connection.getNetworkTimeout()).isZero();
            ResultSet changed = statement.executeQuery("SELECT name FROM pg_settings WHERE setting <> boot_val"
                    + " AND name IN ('enable_seqscan', 'lock_timeout', 'synchronous_commit')");
            assertThat(changed.next() ? changed.getString(1) : "").isEqualTo("synchronous_commit");
            assertThat(changed.next()).isFalse();
        }
    }

    @Test
    void connectionThatComesTooLateIsGivenBack() throws Exception {
        try (HikariDataSource pool = pool(server.url(database), 1)) {
            Backend backend = open(hosting(pool).with("timeoutMs", 1000));
            Connection theGames = pool.getConnection();
            assertFails(() -> backend.read(KEY), Kind.UNREACHABLE, "The game's");
            theGames.close();
            assertThat(backend.read(KEY)).isEmpty();
            backend.close();
            assertThat(pool.isClosed()).isFalse();
        }
    }

    @Test
    void sourceThatFailsUncheckedStillGivesTheKind() {
        try (HikariDataSource pool = pool(server.url("nowhere"), 1)) {
            assertFails(() -> open(hosting(pool)).read(KEY), Kind.DENIED, "nowhere");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:postgres://127.0.0.1/db?password=hunter2", "postgres://game:hunter2@127.0.0.1/db"})
    void passwordThatTheSourceQuotesIsHidden(String url) {
        Backend backend = open(hosting(standIn(DataSource.class, (proxy, method, arguments) -> {
            throw new SQLException("No suitable driver found for " + url, "08001");
        })));
        assertThatThrownBy(() -> backend.read(KEY))
                .hasMessageContaining("No suitable driver")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    private static <T> T standIn(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(HostDataSourceTest.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
