package dev.kagari.backends.sql;

import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;

/** All that differs from one database to another. The SQL does not. */
interface Database extends Closeable {
    /** Statements on a connection that commits each by itself. */
    @FunctionalInterface
    interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    <T> T read(Work<T> work) throws IOException;

    /** Returns once what the work changed would survive a power cut. */
    <T> T write(Work<T> work) throws IOException;
}
