package dev.kagari.backends.postgres;

import java.sql.Connection;
import java.sql.SQLException;

/** Where connections come from. Thread-safe. */
interface Connections extends AutoCloseable {
    /** The database, as a message may name it. */
    String describe();

    /** Lends a connection, which closing gives back. */
    Connection borrow(Timeouts.Deadline deadline) throws SQLException, InterruptedException;

    /** Hears that a connection led to no server, or to one that takes no writes. The others are likely to as well. */
    default void distrust() {}

    @Override
    default void close() {}
}
