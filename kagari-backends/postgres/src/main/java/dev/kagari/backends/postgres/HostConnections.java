package dev.kagari.backends.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;

/** The game's own {@code DataSource}, which stays the game's to close. */
record HostConnections(DataSource source, Timeouts patience) implements Connections {
    @Override
    public String describe() {
        return "The game's PostgreSQL database";
    }

    /**
     * Asks on another thread. The source may wait far longer than a save can, and on this thread it might hand out the
     * connection of a transaction that the game has open.
     */
    @Override
    public Connection borrow(Timeouts.Deadline deadline) throws SQLException, InterruptedException {
        CompletableFuture<Connection> asked = patience.start(source::getConnection);
        try {
            return patience.await(asked, deadline);
        } catch (SQLException | InterruptedException e) {
            var unused = asked.thenAccept(HostConnections::giveBack);
            throw e;
        }
    }

    private static void giveBack(Connection late) {
        try {
            late.close();
        } catch (SQLException e) {
            // The call that wanted it has already failed.
        }
    }
}
