package dev.kagari.backends.postgres;

import dev.kagari.postgres.server.PostgresServer;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.util.List;
import java.util.logging.Logger;

/** The one server that this module's tests share, each in a database of its own. It ends with the JVM. */
final class Servers {
    static final List<Logger> LIBRARY_LOGS =
            List.of(Logger.getLogger("org.postgresql"), Logger.getLogger("com.zaxxer.hikari"));

    private static PostgresServer shared;

    private Servers() {}

    static synchronized PostgresServer shared() throws IOException {
        if (shared == null) {
            LIBRARY_LOGS.forEach(log -> log.setUseParentHandlers(false));
            // So that a commit which does not wait for the log is lost to a kill.
            shared = PostgresServer.start("wal_writer_delay=10s", "autovacuum=off");
        }
        return shared;
    }

    static TestContext context(String database) throws IOException {
        return TestContext.of(shared().store("db", database).backend().settings());
    }
}
