package dev.kagari.backends.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.StorageException;
import dev.kagari.postgres.server.PostgresServer;
import dev.kagari.testkit.TestContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest extends OnItsOwnDatabase {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://127.0.0.1:PORT/DATABASE?user=game&password=SECRET",
                "postgres://game:SECRET@127.0.0.1:PORT/DATABASE"
            })
    void passwordInTheUrlReachesNoLogAndNoError(String form) throws IOException {
        String url = form.replace("PORT", "" + server.port()).replace("DATABASE", database);
        var log = new ByteArrayOutputStream();
        var handler = new StreamHandler(log, new SimpleFormatter());
        handler.setLevel(Level.ALL);
        for (Logger logger : Servers.LIBRARY_LOGS) {
            logger.setLevel(Level.ALL);
            logger.addHandler(handler);
        }
        try {
            open(TestContext.of(Map.of("url", url.replace("SECRET", PostgresServer.PASSWORD))))
                    .write(KEY, OLD);
            Backend refused = open(TestContext.of(Map.of("url", url.replace("SECRET", PostgresServer.PASSWORD + "2"))));
            assertFails(() -> refused.read(KEY), StorageException.Kind.SIGN_IN_NEEDED, database);
        } finally {
            for (Logger logger : Servers.LIBRARY_LOGS) {
                logger.setLevel(null);
                logger.removeHandler(handler);
            }
            handler.close();
        }
        assertThat(log.toString(UTF_8))
                .contains("jdbc:postgresql://127.0.0.1", "com.zaxxer.hikari")
                .doesNotContain(PostgresServer.PASSWORD);
    }
}
