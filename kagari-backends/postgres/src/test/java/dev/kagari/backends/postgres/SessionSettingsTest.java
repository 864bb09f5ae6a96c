package dev.kagari.backends.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.storage.Backend;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the server's settings are while a write runs, and whether they came with that write. */
class SessionSettingsTest extends OnItsOwnDatabase {
    private static final String GUARDED = "off force_generic_plan 3s ";

    @BeforeEach
    void noteSettings() throws IOException {
        open().write(KEY, OLD);
        sql("""
                CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                    NEW.content = convert_to(concat_ws(' ',
                        current_setting('enable_seqscan'), current_setting('plan_cache_mode'),
                        current_setting('lock_timeout'), current_setting('synchronous_commit'),
                        CASE WHEN EXISTS (SELECT FROM pg_prepared_statements WHERE statement LIKE 'SELECT set_config%')
                            THEN 'each time' ELSE 'once' END), 'UTF8');
                    RETURN NEW;
                END $$;
                CREATE TRIGGER note BEFORE UPDATE ON kagari_value FOR EACH ROW EXECUTE FUNCTION note()""");
    }

    @Test
    void ownSessionIsSetUpOnceAndAStricterCommitIsKept() throws IOException {
        sql("ALTER DATABASE " + database + " SET synchronous_commit = remote_apply");
        assertThat(notedAt(server.url(database))).isEqualTo(GUARDED + "remote_apply once");
    }

    @Test
    void behindAPoolerEachStatementBringsItsSettings() throws IOException {
        sql("ALTER DATABASE " + database + " SET synchronous_commit = off");
        try (var relay = new Relay(server.port())) {
            relay.poseAsAPooler();
            assertThat(notedAt(relay.url(database) + "?prepareThreshold=5")).isEqualTo(GUARDED + "on each time");
        }
    }

    @Test
    void behindAPoolerNoStatementIsPreparedByName() throws IOException {
        sql("""
                CREATE OR REPLACE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                    NEW.content = convert_to((SELECT count(*) FROM pg_prepared_statements)::text, 'UTF8');
                    RETURN NEW;
                END $$""");
        try (var relay = new Relay(server.port())) {
            assertThat(notedAt(relay.url(database))).isEqualTo("1");
            relay.poseAsAPooler();
            assertThat(notedAt(relay.url(database))).isEqualTo("0");
        }
    }

    private String notedAt(String url) throws IOException {
        Backend backend = open(context.with("url", url).with("connections", 1));
        // The driver prepares a statement on the server at its fifth use.
        for (int i = 0; i < 6; i++) {
            backend.write(KEY, NEW);
        }
        return new String(bytes(backend), UTF_8);
    }
}
