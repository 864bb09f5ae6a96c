package dev.kagari.backends.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.sql.SQLTransientException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A HikariCP pool that exists only while the server answers. Left to itself, a pool without a server makes each caller
 * wait out the timeout, and may sleep five seconds past the server's return. Without a pool each caller connects, and
 * so learns at once what is wrong, or that nothing is any more.
 */
final class OwnPool implements Connections {
    /** The SQLState of a wait behind other calls that ran out. */
    static final String ALL_IN_USE = "HYT01";

    // The shortest wait that HikariCP allows.
    private static final int LOOK_AGAIN_MILLIS = 250;
    private static final int VALIDATION_MILLIS = 1000;

    private final Address address;
    private final int size;
    private final Timeouts patience;
    private final SessionSettings guard;
    private final Lock starting = new ReentrantLock();
    private final AtomicReference<@Nullable HikariDataSource> current = new AtomicReference<>();
    private volatile long lastLoanNanos = System.nanoTime();
    private volatile boolean closed;

    OwnPool(Address address, int size, Timeouts patience, SessionSettings guard) {
        this.guard = guard;
        this.address = address;
        this.size = size;
        this.patience = patience;
    }

    @Override
    public String describe() {
        return "The PostgreSQL database at " + address;
    }

    @Override
    public Connection borrow(Timeouts.Deadline deadline) throws SQLException, InterruptedException {
        Timeouts.Deadline end = deadline;
        while (true) {
            HikariDataSource pool = current.get();
            if (pool == null) {
                pool = start(deadline);
                // The server has just answered. Loading the driver may be what took the time.
                end = patience.fromNow();
            }
            try {
                Connection connection = pool.getConnection();
                lastLoanNanos = System.nanoTime();
                return connection;
            } catch (SQLException e) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                } else if (end.hasPassed()) {
                    throw giveUp(pool);
                } else if (e.getCause() != null && pool.getHikariPoolMXBean().getTotalConnections() == 0) {
                    retire(pool);
                }
            }
        }
    }

    @Override
    public void distrust() {
        HikariDataSource pool = current.get();
        if (pool != null) {
            pool.getHikariPoolMXBean().softEvictConnections();
        }
    }

    @Override
    public void close() {
        closed = true;
        HikariDataSource pool = current.getAndSet(null);
        if (pool != null) {
            pool.close();
        }
    }

    private HikariDataSource start(Timeouts.Deadline deadline) throws SQLException, InterruptedException {
        if (deadline.hasPassed() || !starting.tryLock(deadline.nanosLeft(), TimeUnit.NANOSECONDS)) {
            throw patience.timedOut();
        }
        try {
            HikariDataSource pool = current.get();
            if (pool == null && !closed) {
                pool = new HikariDataSource(config(new Connector(address, patience.timeout(), guard)));
                current.set(pool);
            }
            if (pool == null || closed) {
                close();
                throw new SQLNonTransientException("The backend is closed");
            }
            return pool;
        } finally {
            starting.unlock();
        }
    }

    private HikariConfig config(Connector connector) {
        var config = new HikariConfig();
        config.setPoolName("kagari-postgres");
        config.setDataSource(connector);
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(0);
        config.setInitializationFailTimeout(-1);
        config.setConnectionTimeout(LOOK_AGAIN_MILLIS);
        config.setValidationTimeout(
                Math.max(VALIDATION_MILLIS, patience.timeout().toMillis() / 2));
        return config;
    }

    /** The server is busy rather than silent if connections still change hands. */
    private SQLException giveUp(HikariDataSource pool) {
        if (pool.getHikariPoolMXBean().getActiveConnections() == 0) {
            retire(pool);
        } else if (System.nanoTime() - lastLoanNanos < patience.timeout().toNanos() / 2) {
            return new SQLTransientException("No connection came free", ALL_IN_USE);
        }
        return patience.timedOut();
    }

    private void retire(HikariDataSource pool) {
        if (current.compareAndSet(pool, null)) {
            patience.aside(pool::close);
        }
    }
}
