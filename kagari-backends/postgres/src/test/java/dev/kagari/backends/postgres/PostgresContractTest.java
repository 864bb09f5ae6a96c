package dev.kagari.backends.postgres;

import dev.kagari.api.storage.Backend;
import dev.kagari.postgres.server.NeedsPostgres;
import dev.kagari.testkit.BackendContract;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;

@NeedsPostgres
class PostgresContractTest extends BackendContract {
    private static final String DATABASE = "swedish";

    /** With a collation that passes over punctuation, as most servers' does. */
    @BeforeAll
    static void createDatabase() throws IOException {
        Servers.shared()
                .sql(
                        "postgres",
                        "CREATE DATABASE " + DATABASE + " OWNER game TEMPLATE template0"
                                + " LOCALE_PROVIDER icu ICU_LOCALE 'sv-u-ka-shifted'");
    }

    @Override
    protected Backend open(Path dataFolder) throws IOException {
        return new PostgresProvider().open(Servers.context(DATABASE));
    }
}
