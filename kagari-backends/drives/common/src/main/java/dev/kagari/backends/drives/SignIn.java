package dev.kagari.backends.drives;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.storage.StorageException;
import dev.kagari.backends.remote.Digests;
import dev.kagari.backends.remote.Network;
import dev.kagari.backends.remote.Retries;
import dev.kagari.backends.remote.ServiceErrors;
import java.io.IOException;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** OAuth's authorization code flow, with PKCE and a loopback port. It changes nothing unless it succeeds. */
record SignIn(Registration registration, Network network) {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    void run(Consumer<URI> browser) throws IOException {
        String verifier = randomText();
        String state = randomText();
        Map<String, String> grant;
        try (var listener = new RedirectListener(registration.port(), state, network.retryClock())) {
            String back = "http://" + registration.authority().loopback() + ":" + listener.port() + "/";
            URI page = registration.locateForTenant(registration.authority().page());
            String query = Form.encode(Map.of(
                    "response_type",
                    "code",
                    "client_id",
                    registration.clientId(),
                    "redirect_uri",
                    back,
                    "scope",
                    registration.scope().strip().replaceAll("[\\s,]+", " "),
                    "state",
                    state,
                    "code_challenge",
                    BASE64.encodeToString(HexFormat.of().parseHex(Digests.sha256(verifier.getBytes(UTF_8)))),
                    "code_challenge_method",
                    "S256"));
            browser.accept(URI.create(page + (page.getRawQuery() == null ? "?" : "&") + query));
            Map<String, String> response =
                    listener.await(PATIENCE).orElseThrow(() -> failed("the browser did not come back in time"));
            grant = Map.of(
                    "grant_type",
                    "authorization_code",
                    "code",
                    codeIn(response),
                    "redirect_uri",
                    back,
                    "code_verifier",
                    verifier);
        }
        var endpoint = new TokenEndpoint(registration, network.http());
        String refreshToken = new Retries(registration.failures(), network.retryClock())
                .call()
                .run(() -> endpoint.trade(grant))
                .orElseThrow(() -> failed("its code had expired"))
                .refreshToken()
                .orElseThrow(() -> failed("it gave no lasting access, which \"scope\" must ask for"));
        new TokenFile(registration).write(refreshToken);
    }

    /** 256 bits, as RFC 7636 recommends for a verifier. */
    private static String randomText() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return BASE64.encodeToString(bytes);
    }

    private String codeIn(Map<String, String> response) throws IOException {
        String error = response.get("error");
        if (error != null) {
            throw failed(
                    error.equals("access_denied")
                            ? "access was declined"
                            : "it was refused" + ServiceErrors.aside(error));
        }
        return Optional.ofNullable(response.get("code"))
                .filter(code -> !code.isBlank())
                .orElseThrow(() -> failed("the browser came back without a code"));
    }

    private StorageException failed(String why) {
        return new StorageException(
                StorageException.Kind.SIGN_IN_NEEDED,
                "The sign-in to %s failed: %s. Try again."
                        .formatted(registration.authority().title(), why));
    }
}
