package dev.kagari.backends.drives;

import dev.kagari.backends.remote.Network;
import dev.kagari.backends.remote.RetryableException;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Keeps an access token fresh, with one refresh at a time. It is held in memory only. Thread-safe. */
final class AccessTokens {
    private static final Duration EARLY = Duration.ofMinutes(5);

    private final Registration registration;
    private final Network network;
    private final TokenFile file;
    private final ReentrantLock turn = new ReentrantLock();
    private @Nullable String accessToken;
    private Duration renewAt = Duration.ZERO;
    /** Successors that the file would not take, as on a full disk, by the token that it still holds. */
    private Map<String, String> unsaved = Map.of();

    AccessTokens(Registration registration, Network network) {
        this.registration = registration;
        this.network = network;
        file = new TokenFile(registration);
    }

    /** A token other than the one that the service has just refused, if it has. */
    String get(@Nullable String refused) throws IOException {
        try {
            if (!turn.tryLock(network.timeout().toMillis(), TimeUnit.MILLISECONDS)) {
                throw RetryableException.undelivered("its sign-in service did not answer in time");
            }
        } catch (InterruptedException e) {
            throw Network.interrupted();
        }
        try {
            if (accessToken == null
                    || accessToken.equals(refused)
                    || network.retryClock().elapsed().compareTo(renewAt) >= 0) {
                accessToken = null;
                accessToken = refresh();
            }
            return accessToken;
        } finally {
            turn.unlock();
        }
    }

    /** Reads the file each time, since a sign-in or another copy of the game may have replaced it. */
    private String refresh() throws IOException {
        var endpoint = new TokenEndpoint(registration, network.http());
        String stored = storedToken();
        Optional<TokenEndpoint.Issued> issued = endpoint.refresh(unsaved.getOrDefault(stored, stored));
        if (issued.isEmpty() && !storedToken().equals(stored)) {
            stored = storedToken();
            issued = endpoint.refresh(stored);
        }
        TokenEndpoint.Issued tokens =
                issued.orElseThrow(() -> registration.signInNeeded("no longer takes this device's sign-in"));
        if (tokens.refreshToken().isPresent()) {
            replace(stored, tokens.refreshToken().get());
        }
        Duration margin = Collections.min(List.of(EARLY, tokens.lifetime().dividedBy(2)));
        renewAt = network.retryClock().elapsed().plus(tokens.lifetime()).minus(margin);
        return tokens.accessToken();
    }

    private String storedToken() throws IOException {
        return file.read()
                .filter(token -> !token.isBlank())
                .orElseThrow(() -> registration.signInNeeded("needs a sign-in on this device"));
    }

    private void replace(String stored, String successor) {
        try {
            // Not if the player has signed in anew, or out, meanwhile.
            if (!successor.equals(stored) && file.read().equals(Optional.of(stored))) {
                file.write(successor);
            }
            unsaved = Map.of();
        } catch (IOException e) {
            // A full disk is no reason to refuse the one store that still has room.
            unsaved = Map.of(stored, successor);
        }
    }
}
