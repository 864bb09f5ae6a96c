import org.jspecify.annotations.NullMarked;

/**
 * The {@code h2} backend.
 *
 * @provides dev.kagari.api.storage.BackendProvider
 */
@NullMarked
module dev.kagari.backends.sql {
    requires com.h2database;
    requires dev.kagari.api;
    requires java.sql;

    provides dev.kagari.api.storage.BackendProvider with
            dev.kagari.backends.sql.H2Provider;

    uses java.sql.Driver;
}
