import org.jspecify.annotations.NullMarked;

/**
 * The {@code postgres} backend.
 *
 * @provides dev.kagari.api.storage.BackendProvider
 */
@NullMarked
module dev.kagari.backends.postgres {
    requires com.zaxxer.hikari;
    requires dev.kagari.api;
    requires java.sql;
    requires org.postgresql.jdbc;
    requires static org.checkerframework.checker.qual;

    provides dev.kagari.api.storage.BackendProvider with
            dev.kagari.backends.postgres.PostgresProvider;
}
