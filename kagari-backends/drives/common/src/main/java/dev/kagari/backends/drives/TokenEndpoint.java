package dev.kagari.backends.drives;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.backends.remote.Http;
import dev.kagari.backends.remote.Reply;
import dev.kagari.backends.remote.Request;
import dev.kagari.backends.remote.RetryableException;
import dev.kagari.backends.remote.ServiceErrors;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Trades a code or a refresh token for tokens. Each call is one attempt. */
record TokenEndpoint(Registration registration, Http http) {
    private static final Set<String> PLAYER_NEEDED =
            Set.of("invalid_grant", "interaction_required", "consent_required", "login_required");
    private static final Set<String> WRONG_REGISTRATION =
            Set.of("invalid_client", "unauthorized_client", "deleted_client", "invalid_scope", "invalid_request");
    private static final Duration USUAL_LIFETIME = Duration.ofHours(1);

    /**
     * What the service issued.
     *
     * @param refreshToken nothing if the old one stays in use
     */
    record Issued(String accessToken, Duration lifetime, Optional<String> refreshToken) {
        /** Without the tokens. */
        @Override
        public String toString() {
            return "tokens for " + lifetime;
        }
    }

    Optional<Issued> refresh(String refreshToken) throws IOException {
        return trade(Map.of("grant_type", "refresh_token", "refresh_token", refreshToken));
    }

    /** Gives nothing if the grant is no good, so that the player must sign in. */
    Optional<Issued> trade(Map<String, String> grant) throws IOException {
        URI address = registration.locateForTenant(registration.authority().tokenAddress());
        var form = new HashMap<>(grant);
        form.put("client_id", registration.clientId());
        if (!registration.clientSecret().isEmpty()) {
            form.put("client_secret", registration.clientSecret());
        }
        byte[] body = Form.encode(form).getBytes(UTF_8);
        Reply reply = http.send(Request.of("POST", address).sending("application/x-www-form-urlencoded", body));
        if (reply.isSuccess()) {
            return Optional.of(issuedIn(JsonReply.in(reply)));
        }
        ServiceErrors failures = registration.failures();
        String error = JsonReply.in(reply).text("error");
        if (PLAYER_NEEDED.contains(error)) {
            return Optional.empty();
        }
        throw WRONG_REGISTRATION.contains(error)
                ? failures.denied(error, "Check the backend's settings against the game's registration.")
                : failures.of(reply, error);
    }

    private static Issued issuedIn(JsonReply tokens) throws RetryableException {
        String seconds = tokens.text("expires_in");
        return new Issued(
                tokens.neededText("access_token"),
                seconds.matches("[1-9][0-9]{0,8}") ? Duration.ofSeconds(Long.parseLong(seconds)) : USUAL_LIFETIME,
                tokens.optionalText("refresh_token"));
    }
}
