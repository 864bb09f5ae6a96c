package dev.kagari.cli;

import java.util.logging.Logger;

/** What matters in the log of PostgreSQL's driver comes as an error too. */
final class DriverLog {
    // Held here, since a logger that is collected forgets its settings.
    private static final Logger LOG = Logger.getLogger("org.postgresql");

    private DriverLog() {}

    static void silence() {
        LOG.setUseParentHandlers(false);
    }
}
