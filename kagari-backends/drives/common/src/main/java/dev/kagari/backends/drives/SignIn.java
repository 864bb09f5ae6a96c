package dev.kagari.backends.drives;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.kagari.api.storage.StorageException;
import dev.kagari.backends.remote.Network;
import dev.kagari.backends.remote.Retries;
import dev.kagari.backends.remote.ServiceErrors;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** OAuth's authorization code flow, with PKCE and a loopback port. It changes nothing unless it succeeds. */
record SignIn(Registration registration, Network network) {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    void run(Consumer<URI> browser) throws IOException {
        var verifier = new CodeVerifier();
        var state = new State();
        AuthorizationCodeGrant grant;
        try (var loopback = new RedirectListener(registration.port(), state, network.retryClock())) {
            URI back = URI.create("http://" + registration.authority().loopback() + ":" + loopback.port() + "/");
            browser.accept(new AuthorizationRequest.Builder(ResponseType.CODE, new ClientID(registration.clientId()))
                    .endpointURI(registration.locate(registration.authority().page()))
                    .redirectionURI(back)
                    .scope(Scope.parse(registration.scope()))
                    .state(state)
                    .codeChallenge(verifier, CodeChallengeMethod.S256)
                    .build()
                    .toURI());
            AuthorizationResponse response =
                    loopback.await(PATIENCE).orElseThrow(() -> failed("the browser did not come back in time"));
            grant = new AuthorizationCodeGrant(codeIn(response), back, verifier);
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

    private AuthorizationCode codeIn(AuthorizationResponse response) throws IOException {
        if (!response.indicatesSuccess()) {
            String error =
                    String.valueOf(response.toErrorResponse().getErrorObject().getCode());
            throw failed(
                    error.equals("access_denied")
                            ? "access was declined"
                            : "it was refused" + ServiceErrors.aside(error));
        }
        return Optional.ofNullable(response.toSuccessResponse().getAuthorizationCode())
                .orElseThrow(() -> failed("the browser came back without a code"));
    }

    private StorageException failed(String why) {
        return new StorageException(
                StorageException.Kind.SIGN_IN_NEEDED,
                "The sign-in to %s failed: %s. Try again."
                        .formatted(registration.authority().title(), why));
    }
}
