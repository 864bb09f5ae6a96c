package dev.kagari.backends.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class TablesTest extends OnItsOwnDatabase {
    private static final int RACERS = 6;

    @Test
    void manyCreateTheTablesAtOnce() throws Exception {
        // Holds the first in the midst of its creation until all the others have begun theirs.
        sql("""
                CREATE FUNCTION hold() RETURNS event_trigger LANGUAGE plpgsql
                    AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); END';
                CREATE EVENT TRIGGER hold ON ddl_command_end EXECUTE FUNCTION hold()""");
        var racers = new ArrayList<Future<Revision>>();
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Connection holder = plainSource().getConnection();
                Statement statement = holder.createStatement()) {
            statement.execute("SELECT pg_advisory_lock(1)");
            for (int i = 0; i < RACERS; i++) {
                Backend backend = open(context.with("timeoutMs", 60_000));
                Key key = SLOTS.child("racer-" + i);
                racers.add(threads.submit(() -> backend.write(key, OLD)));
            }
            while (Integer.parseInt(sql("SELECT count(*) FROM pg_locks WHERE NOT granted")) < RACERS) {
                assertThat(racers).noneMatch(Future::isDone);
            }
        }
        for (Future<Revision> racer : racers) {
            racer.get();
        }
        threads.shutdown();
        assertThat(open().list(SLOTS)).hasSize(RACERS);
        assertThat(sql("SELECT version FROM kagari_schema")).isEqualTo("1");
    }

    @Test
    void newerLayoutIsRefusedAndLeftAlone() throws IOException {
        open().write(KEY, OLD);
        sql("UPDATE kagari_schema SET version = 2");
        Backend backend = open();
        assertThatThrownBy(() -> backend.read(KEY)).hasMessageEndingWith("Update the game.");
        assertThatThrownBy(() -> backend.write(KEY, new byte[100_000])).hasMessageEndingWith("Update the game.");
        assertThat(sql("SELECT version, length(content) FROM kagari_schema, kagari_value"))
                .isEqualTo("2|1");
    }

    @Test
    void droppedTableIsNotAnEmptyStore() throws IOException {
        Backend backend = open();
        backend.write(KEY, OLD);
        sql("DROP TABLE kagari_value");
        assertThatThrownBy(() -> backend.list(SLOTS)).hasMessageContaining("backup");
        assertThatThrownBy(() -> open().read(KEY)).hasMessageContaining("backup");
    }

    @Test
    void plansCachedWhileTheTableWasSmallUseTheIndex() throws Exception {
        sql("ALTER DATABASE " + database + " SET plan_cache_mode = force_generic_plan");
        open().write(KEY, OLD);
        sql("ANALYZE kagari_value");
        try (var pool = HostDataSourceTest.pool(server.url(database), 1)) {
            Backend backend = open(hosting(pool));
            // The driver prepares a statement on the server at its fifth use.
            for (int i = 0; i < 6; i++) {
                backend.list(SLOTS);
                backend.read(KEY);
            }
            try (Connection same = pool.getConnection();
                    Statement statement = same.createStatement()) {
                assertThat(cachedPlan(statement, "name >", "'a/', 'a0'"))
                        .containsPattern("Index Cond: .*name >.*name <");
                assertThat(cachedPlan(statement, "name =", "'a'")).contains("Index Cond");
            }
        }
    }

    private static String cachedPlan(Statement statement, String condition, String arguments) throws SQLException {
        String name = text(
                statement,
                "SELECT name FROM pg_prepared_statements WHERE statement LIKE '%kagari_value WHERE " + condition
                        + "%'");
        return text(statement, "EXPLAIN (FORMAT YAML) EXECUTE \"" + name + "\"(" + arguments + ")");
    }

    private static String text(Statement statement, String query) throws SQLException {
        try (ResultSet row = statement.executeQuery(query)) {
            assertThat(row.next()).as(query).isTrue();
            return row.getString(1);
        }
    }
}
