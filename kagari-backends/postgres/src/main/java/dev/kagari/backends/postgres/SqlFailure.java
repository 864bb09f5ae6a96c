package dev.kagari.backends.postgres;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kagari.api.storage.StorageException;
import dev.kagari.api.storage.StorageException.Kind;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an {@link SQLException} means: for the player, and for trying again. */
enum SqlFailure {
    AWAY(Kind.UNREACHABLE, Retry.BRIEFLY, "cannot be reached", "Check the connection, and that the server is running."),
    CUT_OFF(
            Kind.UNREACHABLE,
            Retry.UNTIL_THE_DEADLINE,
            "does not answer",
            "Check the connection and the server, and try again."),
    OVERLOADED(
            Kind.THROTTLED,
            Retry.UNTIL_THE_DEADLINE,
            "is too busy",
            "Try again. If it lasts, compare \"connections\" with the server's max_connections and its load."),
    LOCKED(
            Kind.THROTTLED,
            Retry.NEVER,
            "is held up by other work",
            "Try again. If it lasts, look in pg_stat_activity for what holds a lock."),
    CONTENDED(Kind.CONFLICT, Retry.UNTIL_THE_DEADLINE, "has other writers at the same save", "Try again."),
    FULL(Kind.FULL, Retry.NEVER, "is full", "Make room on the server's disk."),
    NOT_SIGNED_IN(
            Kind.SIGN_IN_NEEDED,
            Retry.NEVER,
            "refused the sign-in",
            "Check \"user\" and \"password\", and the server's pg_hba.conf."),
    READ_ONLY(Kind.DENIED, Retry.BRIEFLY, "is read-only", "Connect to the primary server, or allow writes again."),
    NOT_ALLOWED(
            Kind.DENIED,
            Retry.NEVER,
            "does not allow this",
            "Let the role read and change kagari_value and read kagari_schema, or create them if they are not there."),
    NO_PLACE(Kind.DENIED, Retry.NEVER, "is not there", "Create the database and its schema, or correct their names."),
    UNTRUSTED(
            Kind.DENIED,
            Retry.NEVER,
            "offers no connection that can be trusted",
            "Check sslmode and sslrootcert in the URL, and the server's certificate."),
    NO_TABLE(
            null,
            Retry.NEVER,
            "has lost its table of saves",
            "Restore it from a backup, or drop kagari_schema too and restart the game to begin anew."),
    OTHER(null, Retry.NEVER, "failed", "Check the store's settings and the server's log.");

    enum Retry {
        NEVER,
        /** A few times: enough for a failover that has already happened, and little for a player to wait. */
        BRIEFLY,
        UNTIL_THE_DEADLINE
    }

    private static final Pattern PASSWORD = Pattern.compile("(?i)(?<=password=)\\S+|(?<=://)\\S+(?=@)");
    // The driver gives these the states of a connection that is down.
    private static final Pattern BAD_TLS = Pattern.compile("(?i)sslmode|certificat|hostnameverifier|not support SSL");
    private static final int DEEPEST_CAUSE = 8;

    private final @Nullable Kind kind;
    private final Retry retry;
    private final String problem;
    private final String remedy;

    SqlFailure(@Nullable Kind kind, Retry retry, String problem, String remedy) {
        this.kind = kind;
        this.retry = retry;
        this.problem = problem;
        this.remedy = remedy;
    }

    static SqlFailure of(SQLException failure) {
        SQLException telling = mostTelling(failure);
        String state = requireNonNullElse(telling.getSQLState(), "");
        String message = String.valueOf(telling.getMessage());
        if (state.startsWith("08") && BAD_TLS.matcher(message).find()) {
            return UNTRUSTED;
        }
        return switch (state) {
            case "08001" -> AWAY;
            // The driver's own refusal, of a server that asks for a password when none is set.
            case "08004" -> message.contains("password") ? NOT_SIGNED_IN : AWAY;
            case "57P01", "57P02", "57P03", "57P05", Timeouts.TIMED_OUT -> CUT_OFF;
            case "53000", "53200", "53300", "53400", OwnPool.ALL_IN_USE -> OVERLOADED;
            case "55P03", "57014" -> LOCKED;
            case "40001", "40P01" -> CONTENDED;
            case "53100" -> FULL;
            case "28000", "28P01" -> NOT_SIGNED_IN;
            case "25006" -> READ_ONLY;
            case "42501" -> NOT_ALLOWED;
            case "3D000", "3F000" -> NO_PLACE;
            case "42P01" -> NO_TABLE;
            default -> state.startsWith("08") || telling instanceof SQLTransientConnectionException ? CUT_OFF : OTHER;
        };
    }

    Retry retry() {
        return retry;
    }

    /** Whether the connection no longer leads to a server that can take saves. */
    boolean breaksTheConnection() {
        return kind == Kind.UNREACHABLE || this == READ_ONLY;
    }

    /** Whether a statement that failed so may have been committed all the same. */
    boolean leavesDoubt() {
        return kind == Kind.UNREACHABLE;
    }

    /** It has no cause, since a {@code DataSource} may quote its URL there, password and all. */
    IOException report(String database, SQLException failure) {
        SQLException telling = mostTelling(failure);
        String detail = causes(telling)
                .map(cause -> requireNonNullElse(cause.getMessage(), cause.toString()))
                .map(message -> message.split("\\R|\\. Check that|\\.$", 2)[0].replaceFirst("^(ERROR|FATAL): ", ""))
                .distinct()
                .collect(joining(": "));
        String message = "%s %s (%s). %s"
                .formatted(database, problem, PASSWORD.matcher(detail).replaceAll("***"), remedy);
        return kind == null ? new IOException(message) : new StorageException(kind, message);
    }

    /** A pool wraps what the driver said. */
    private static SQLException mostTelling(SQLException failure) {
        return causes(failure)
                .flatMap(cause -> cause instanceof SQLException sql && sql.getSQLState() != null
                        ? Stream.of(sql)
                        : Stream.empty())
                .reduce((outer, inner) -> inner)
                .orElse(failure);
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(DEEPEST_CAUSE);
    }
}
