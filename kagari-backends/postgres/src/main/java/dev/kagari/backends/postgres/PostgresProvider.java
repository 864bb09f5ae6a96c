package dev.kagari.backends.postgres;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.wiring.Setting;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;

/** {@code postgres}. */
public final class PostgresProvider implements BackendProvider {
    // Secret as a whole, since it may hold a password.
    private static final Setting<String> URL = Setting.secret(
                    "url", "jdbc:postgresql://HOST[:PORT]/DATABASE[?OPTIONS]. Without it, the game's own DataSource.")
            .orElse("");
    private static final Setting<String> USER =
            Setting.text("user", "The role, unless the URL names it.").orElse("");
    private static final Setting<String> PASSWORD =
            Setting.secret("password", "The role's password.").orElse("");
    private static final Setting<Integer> CONNECTIONS = Setting.integer(
                    "connections", "The most connections to open to the URL, for all players together.", 1, 1000)
            .orElse(10);
    private static final Setting<Integer> TIMEOUT = Setting.integer(
                    "timeoutMs", "How long the server may stay silent before a call fails.", 500, 600_000)
            .orElse(4_000);

    @Override
    public String name() {
        return "postgres";
    }

    @Override
    public String description() {
        return "Keeps saves in PostgreSQL, which many processes and players can share.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(URL, USER, PASSWORD, CONNECTIONS, TIMEOUT);
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    /** Makes no connection, so that a game starts while the server is unreachable. */
    @Override
    public Backend open(Context context) {
        var patience = new Timeouts(Duration.ofMillis(context.get(TIMEOUT)));
        var guard = new SessionSettings(patience.timeout());
        return new PostgresBackend(new Database(connections(context, patience, guard), patience), guard);
    }

    private static Connections connections(Context context, Timeouts patience, SessionSettings guard) {
        String url = context.get(URL);
        String user = context.get(USER);
        String password = context.get(PASSWORD);
        if (!url.isEmpty()) {
            return new OwnPool(Address.parse(url, user, password), context.get(CONNECTIONS), patience, guard);
        }
        guard.expectSharedSessions();
        return context.host(DataSource.class)
                .filter(source -> user.isEmpty() && password.isEmpty())
                .map(source -> new HostConnections(source, patience))
                .orElseThrow(() -> new IllegalArgumentException(
                        "\"url\" is missing. Set it to jdbc:postgresql://HOST/DATABASE, or have the game provide a"
                                + " javax.sql.DataSource and leave out \"user\" and \"password\"."));
    }
}
