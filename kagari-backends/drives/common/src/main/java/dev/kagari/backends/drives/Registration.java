package dev.kagari.backends.drives;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.storage.StorageException;
import dev.kagari.api.wiring.Provider;
import dev.kagari.api.wiring.Setting;
import dev.kagari.backends.remote.Addresses;
import dev.kagari.backends.remote.Digests;
import dev.kagari.backends.remote.Network;
import dev.kagari.backends.remote.ServiceErrors;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The game as a vendor knows it, from settings that have been checked.
 *
 * @param store the wiring's name for the backend
 * @param clientSecret empty if the vendor needs none
 * @param standIn the server that takes the place of all the vendor's hosts, if any
 */
record Registration(
        OAuthVendor authority,
        String store,
        String clientId,
        String clientSecret,
        String scope,
        String tenant,
        int port,
        @Nullable URI standIn,
        Path tokenFile,
        Path idsFile) {
    /** No key can start with a dot, so nothing here is ever taken for a save, copied or synced. */
    private static final String FOLDER = ".sign-in";

    private static final Setting<String> CLIENT_ID =
            Setting.text("clientId", "The ID under which the game is registered with the service.");
    private static final Setting<String> CLIENT_SECRET =
            Setting.secret("clientSecret", "The secret of that registration.");
    private static final Setting<String> TOKEN_FILE = Setting.text(
                    "tokenFile", "Where to keep the sign-in, from the data folder. By default, in " + FOLDER + ".")
            .orElse("");
    private static final Setting<String> ENDPOINT = Setting.text(
                    "endpoint", "For tests: a server that stands in for all of the service's hosts.")
            .orElse("");

    private static final Setting<String> TENANT = Setting.text(
                    "tenant",
                    "Whose accounts may sign in: consumers for personal ones, or common for those of work and school too.")
            .orElse("consumers");

    static List<Setting<?>> settings(OAuthVendor authority) {
        return Stream.<Setting<?>>of(
                        CLIENT_ID,
                        CLIENT_SECRET,
                        scopeOf(authority),
                        TENANT,
                        portOf(authority),
                        TOKEN_FILE,
                        ENDPOINT,
                        Network.TIMEOUT)
                .filter(setting -> authority.needsSecret() || !setting.equals(CLIENT_SECRET))
                .filter(setting -> authority.hasTenants() || !setting.equals(TENANT))
                .toList();
    }

    static Registration of(OAuthVendor authority, Provider.Context context) {
        String clientId = context.get(CLIENT_ID).strip();
        if (clientId.isEmpty()) {
            throw new IllegalArgumentException("\"clientId\" is blank. Copy it from the game's registration.");
        }
        String endpoint = context.get(ENDPOINT);
        URI standIn = endpoint.isEmpty() ? null : Addresses.endpoint(endpoint);
        if (standIn != null && !standIn.getScheme().equals("https") && !Addresses.isLoopback(standIn)) {
            throw new IllegalArgumentException("\"endpoint\" would be sent tokens in the clear. Use https.");
        }
        // By the registration and not by the backend's name, so that renaming it signs nobody out.
        String name = authority.type() + "-"
                + Digests.sha256((clientId + " " + endpoint).getBytes(UTF_8)).substring(0, 12);
        Path folder = context.dataFolder().toAbsolutePath().resolve(FOLDER);
        String tokenFile = context.get(TOKEN_FILE);
        return new Registration(
                authority,
                context.name(),
                clientId,
                authority.needsSecret() ? context.get(CLIENT_SECRET).strip() : "",
                context.get(scopeOf(authority)),
                authority.hasTenants() ? context.get(TENANT).strip() : "",
                context.get(portOf(authority)),
                standIn,
                tokenFile.isEmpty()
                        ? folder.resolve(name + ".token")
                        : folder.resolveSibling(tokenFile).normalize(),
                folder.resolve(name + ".ids"));
    }

    /** One of the vendor's addresses, or its place on the stand-in. */
    URI locate(String address) {
        return URI.create(standIn == null ? address : standIn + address.replaceFirst("^https://[^/]+", ""));
    }

    /** One of the vendor's addresses for signing in. */
    URI locateForTenant(String address) {
        return locate(address.replace(OAuthVendor.ANY_TENANT, "/" + Addresses.escape(tenant) + "/"));
    }

    /** Who issued a token, and to whom. It is sent nowhere else. */
    String audience() {
        return clientId + " " + locate(authority.tokenAddress());
    }

    ServiceErrors failures() {
        return new ServiceErrors(authority.title());
    }

    StorageException signInNeeded(String why) {
        return new StorageException(
                StorageException.Kind.SIGN_IN_NEEDED,
                "%s %s. Sign in from the game, or with `kagari login %s`.".formatted(authority.title(), why, store));
    }

    /** Without the secret. */
    @Override
    public String toString() {
        return store;
    }

    private static Setting<String> scopeOf(OAuthVendor authority) {
        return Setting.text("scope", "The permissions to ask the player for.").orElse(authority.scope());
    }

    private static Setting<Integer> portOf(OAuthVendor authority) {
        return Setting.integer("port", "The port to which the browser returns, or 0 for any.", 0, 65_535)
                .orElse(authority.port());
    }
}
