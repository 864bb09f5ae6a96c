package dev.kagari.backends.postgres;

import com.zaxxer.hikari.HikariDataSource;
import dev.kagari.api.storage.Backend;
import dev.kagari.postgres.server.NeedsPostgres;
import dev.kagari.testkit.BackendContract;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** On a game's own pool, whose connections are serializable and do not commit by themselves. */
@NeedsPostgres
class HostDataSourceContractTest extends BackendContract {
    private static HikariDataSource pool;

    @BeforeAll
    static void openPool() throws IOException {
        pool = HostDataSourceTest.pool(Servers.shared().url(Servers.shared().newDatabase()), 4);
        pool.setAutoCommit(false);
        pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
    }

    @AfterAll
    static void closePool() {
        pool.close();
    }

    @Override
    protected Backend open(Path dataFolder) {
        return new PostgresProvider().open(OnItsOwnDatabase.hosting(pool));
    }
}
