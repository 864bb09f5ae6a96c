package dev.kagari.backends.drives;

import dev.kagari.api.storage.StorageException;
import dev.kagari.backends.remote.Addresses;
import dev.kagari.backends.remote.Network;
import dev.kagari.backends.remote.Reply;
import dev.kagari.backends.remote.Request;
import dev.kagari.backends.remote.ServiceErrors;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.function.Predicate;

/** Calls a drive as the player. Thread-safe. */
public final class Account {
    private final Registration registration;
    private final Network network;
    private final AccessTokens tokens;

    Account(Registration registration, Network network) {
        this.registration = registration;
        this.network = network;
        tokens = new AccessTokens(registration, network);
    }

    /** A request to one of the vendor's own addresses. */
    public Request request(String method, String address) {
        return Request.of(method, registration.locate(address));
    }

    /** A request to an address from a reply, which must be on the same host as {@code api} to be sent the token. */
    public Request follow(String method, String link, String api) throws IOException {
        return requestIf(method, link, uri -> Addresses.haveOneOrigin(uri, registration.locate(api)));
    }

    /** A request to an address from a reply that carries its own permission, for {@link #sendWithoutToken}. */
    public Request followSigned(String method, String link) throws IOException {
        URI standIn = registration.standIn();
        return requestIf(
                method,
                link,
                uri -> standIn == null ? uri.getScheme().equals("https") : Addresses.haveOneOrigin(uri, standIn));
    }

    /** Sends it with the player's token, and once more with a new token if that is refused. */
    public Reply send(Request request) throws IOException {
        String token = tokens.get(null);
        Reply reply = sendWith(token, request);
        if (reply.status() == 401) {
            reply = sendWith(tokens.get(token), request);
        }
        if (reply.status() == 401) {
            throw lacksPermission();
        }
        return reply;
    }

    public Reply sendWithoutToken(Request request) throws IOException {
        return network.http().send(request);
    }

    public StorageException lacksPermission() {
        return registration.signInNeeded("needs a new sign-in, with every permission that the game asks for");
    }

    public ServiceErrors failures() {
        return registration.failures();
    }

    public Duration elapsed() {
        return network.retryClock().elapsed();
    }

    public Duration timeout() {
        return network.timeout();
    }

    public CreatedFiles createdFiles() {
        return new CreatedFiles(registration.idsFile());
    }

    private Reply sendWith(String token, Request request) throws IOException {
        return network.http().send(request.with("Authorization", "Bearer " + token));
    }

    private Request requestIf(String method, String link, Predicate<URI> trusted) throws IOException {
        URI uri = Addresses.parse(link)
                .filter(trusted)
                .orElseThrow(() -> new IOException(registration.authority().title()
                        + " pointed to an address that is not safe to follow. Check any proxy, and try again."));
        return Request.of(method, uri);
    }
}
