package dev.kagari.backends.sql;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.storage.StorageException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An embedded H2 file, behind one connection that is made again after any failure. */
final class H2Database implements Closeable {
    /** Statements on a connection that commits each by itself. */
    @FunctionalInterface
    interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    /** The writes that the file holds, and whether nobody else has it open. */
    private record Inspection(long writes, boolean isAlone) {}

    private static final int IN_USE = 90020;
    private static final int DAMAGED = 90030;
    private static final int READ_ONLY = 90097;
    private static final int NOT_FOUND = 90146;
    private static final String NO_TABLE = "42S";
    private static final int HEADER_BYTES = 8192;
    // Closing a second channel on one of these files would release its lock.
    private static final Map<H2Database, Path> OPEN = new ConcurrentHashMap<>();
    // H2's own exit hook would close the database under Kagari's last flush.
    private static final String OPTIONS = ";DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";

    private final Path base;
    private final Path file;
    private final WriteCount writes;
    private @Nullable Connection connection;
    private boolean existed;

    /** The file is the base with {@code .mv.db} added. */
    H2Database(Path base) {
        this.base = base;
        file = base.resolveSibling(base.getFileName() + ".mv.db");
        writes = new WriteCount(base.resolveSibling(base.getFileName() + ".count"));
    }

    /** 0 if the query's table is empty or missing. */
    static long numberIn(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            return row.next() ? row.getLong(1) : 0;
        } catch (SQLException e) {
            if (String.valueOf(e.getSQLState()).startsWith(NO_TABLE)) {
                return 0;
            }
            throw e;
        }
    }

    synchronized <T> T read(Work<T> work) throws IOException {
        try {
            return work.on(connection());
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Returns once what the work changed would survive a power cut. */
    synchronized <T> T write(Work<T> work) throws IOException {
        try {
            T result = work.on(connection());
            writes.sync(connection());
            return result;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        Connection closing = connection;
        connection = null;
        try {
            if (closing != null) {
                closing.close();
            }
        } catch (SQLException e) {
            throw failure(e);
        } finally {
            OPEN.remove(this);
        }
    }

    private Connection connection() throws SQLException, IOException {
        // An open file that has been deleted would still take writes, and lose them.
        if (existed && !Files.exists(file)) {
            throw new SQLException("", "", NOT_FOUND);
        }
        if (connection == null) {
            // Or another Kagari of this process could join the connection that only looks, and be unable to write.
            synchronized (H2Database.class) {
                requireWhole();
                connection = connect("");
                OPEN.put(this, file.toRealPath());
            }
            if (!existed) {
                syncFolders();
            }
            existed = true;
        }
        return requireNonNull(connection);
    }

    /** It looks without writing, since opening a damaged file would replace what could still be rescued. */
    private void requireWhole() throws SQLException, IOException {
        long acknowledged = writes.acknowledged();
        Inspection look = inspect();
        if (look.isAlone() && H2Header.lagsIn(file) && survivesRepair(look.writes())) {
            H2Header.repair(file);
            look = inspect();
        }
        long found = look.writes();
        if (found < acknowledged) {
            throw new IOException(
                    "The database %s is damaged or out of date: its last %s writes are missing. Restore it from a backup, or delete %s to go on with what is left."
                            .formatted(file, acknowledged - found, writes.file().getFileName()));
        }
    }

    /** Tries it on a copy, because what is beyond the header may be damaged, and mending would then ruin the rest. */
    private boolean survivesRepair(long writesBefore) throws IOException {
        Path folder = Files.createTempDirectory("kagari-h2");
        var copy = new H2Database(folder.resolve("copy"));
        try {
            Files.copy(file, copy.file);
            H2Header.repair(copy.file);
            return copy.inspect().writes() >= Math.max(1, writesBefore);
        } catch (SQLException damaged) {
            return false;
        } finally {
            Files.deleteIfExists(copy.file);
            Files.delete(folder);
        }
    }

    private Inspection inspect() throws SQLException, IOException {
        if (!Files.exists(file) || Files.size(file) <= HEADER_BYTES) {
            return new Inspection(0, false);
        }
        // H2 would want to set up a database that was never finished, and keep it locked after failing to.
        if (!OPEN.containsValue(file.toRealPath()) && H2Header.leadsNowhereIn(file)) {
            return new Inspection(0, true);
        }
        try (Connection looking = connect(";ACCESS_MODE_DATA=r")) {
            // A database that this process already has open ignores the option.
            return new Inspection(WriteCount.in(looking), looking.isReadOnly());
        } catch (SQLException e) {
            // H2 wants to write when it finds nothing left, and would begin a new database.
            if (e.getErrorCode() != READ_ONLY) {
                throw e;
            }
            return new Inspection(0, false);
        }
    }

    /** Not through DriverManager, which does not see a driver that is among plugins. */
    private Connection connect(String moreOptions) throws SQLException, IOException {
        String url = "jdbc:h2:file:" + base + OPTIONS + moreOptions;
        for (Driver driver : ServiceLoader.load(Driver.class, H2Database.class.getClassLoader())) {
            if (driver.acceptsURL(url)) {
                return driver.connect(url, new Properties());
            }
        }
        throw new IOException("H2's driver is missing. Add com.h2database:h2 beside kagari-backend-sql.");
    }

    /** H2 syncs its file, but not the entries that lead to it. */
    private void syncFolders() {
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            } catch (IOException e) {
                // Windows opens no folder, and one far above may not be ours to read.
                return;
            }
        }
    }

    private IOException failure(SQLException cause) {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            cause.addSuppressed(e);
        }
        connection = null;
        OPEN.remove(this);
        Throwable root = cause;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String problem = switch (cause.getErrorCode()) {
            case IN_USE -> "is in use by another process. Close the other copy of the game.";
            case DAMAGED -> "is damaged. Restore it from a backup, or move it and its .count file away to begin anew.";
            case NOT_FOUND -> "is gone. Check that its folder is there.";
            default ->
                "failed: %s. Check that its folder is there, can be written and has free space."
                        .formatted(String.valueOf(root.getMessage()).split("; SQL statement|\n", 2)[0]);
        };
        String message = "The database " + file + " " + problem;
        return root instanceof IOException
                ? StorageException.ofWrite(message, cause, file, 0)
                : StorageException.ofFile(message, cause);
    }
}
