package dev.kagari.cloud.servers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.kagari.api.storage.AccountProvider;
import dev.kagari.api.storage.Backend;
import dev.kagari.backends.remote.Digests;
import dev.kagari.testkit.TestContext;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** The OAuth that all drives share, with a player who consents at once. Listings have pages of two files. */
public abstract class FakeDrive extends FakeServer {
    public static final String CLIENT_ID = "the-game";
    protected static final int PAGE = 2;
    private static final HttpClient BROWSER = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();

    public final AccountProvider provider;
    private final Rules rules;
    private final Map<String, Call> codes = new HashMap<>();
    private final Set<String> accessTokens = new HashSet<>();
    private final Set<String> refreshTokens = new HashSet<>();
    private final List<String> secrets = new CopyOnWriteArrayList<>();
    private final Set<Path> devices = ConcurrentHashMap.newKeySet();

    /**
     * What one vendor asks for.
     *
     * @param redirect a pattern for the addresses that it returns to
     * @param lasting whether a request for consent earns a refresh token
     * @param clientSecret null if it needs none
     * @param rotates whether a refresh token is good for one use
     */
    protected record Rules(
            String consentPath,
            String tokenPath,
            String scope,
            String redirect,
            Predicate<Call> lasting,
            String clientSecret,
            boolean rotates) {}

    protected FakeDrive(AccountProvider provider, Rules rules) {
        this.provider = provider;
        this.rules = rules;
        Optional.ofNullable(rules.clientSecret()).ifPresent(secrets::add);
    }

    /** Answers a request that carries a good token. */
    protected abstract Answer serve(Call call) throws IOException;

    /** Answers a request to an address that carries its own permission. */
    protected Answer serveSigned(Call call) throws IOException {
        return unauthorised();
    }

    /** Opens an address, follows its redirects, and gives the last status. */
    public static int browse(URI address) {
        return BROWSER.sendAsync(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.discarding())
                .join()
                .statusCode();
    }

    public TestContext settings(Path dataFolder) {
        TestContext context = context(dataFolder).with("clientId", CLIENT_ID).with("port", 0);
        return rules.clientSecret() == null ? context : context.with("clientSecret", rules.clientSecret());
    }

    /** Signs the device in first, if it never has. */
    @Override
    public final Backend open(Path dataFolder) throws IOException {
        if (devices.add(dataFolder)) {
            provider.signIn(settings(dataFolder), FakeDrive::browse);
        }
        return provider.open(settings(dataFolder));
    }

    @Override
    public final List<String> secrets() {
        return List.copyOf(secrets);
    }

    public final boolean isForTokens(Call call) {
        return call.path().equals(rules.tokenPath());
    }

    public final synchronized void expireAccessTokens() {
        accessTokens.clear();
    }

    /** As when the player disconnects the game. */
    public final synchronized void revoke() {
        accessTokens.clear();
        refreshTokens.clear();
    }

    /** JSON that is written with single quotes. */
    public static Answer json(int status, String text) {
        return Answer.of(status, text.replace('\'', '"')).with("Content-Type", "application/json");
    }

    protected final String newSecret(String kind) {
        String secret = kind + "." + UUID.randomUUID();
        secrets.add(secret);
        return secret;
    }

    @Override
    protected final Answer answer(Call call) throws IOException {
        String authorization = call.header("Authorization");
        if (call.path().equals(rules.consentPath())) {
            return consent(call);
        } else if (isForTokens(call)) {
            return issue(Call.form(call.text()));
        } else if (authorization == null) {
            return serveSigned(call);
        }
        return accessTokens.contains(authorization.replaceFirst("^Bearer ", "")) ? serve(call) : unauthorised();
    }

    private Answer consent(Call call) {
        if (!(CLIENT_ID.equals(call.query("client_id"))
                && "code".equals(call.query("response_type"))
                && "S256".equals(call.query("code_challenge_method"))
                && call.query("scope").contains(rules.scope())
                && call.query("redirect_uri").matches(rules.redirect()))) {
            return Answer.of(400);
        }
        String code = newSecret("code");
        codes.put(code, call);
        return Answer.of(302)
                .with("Location", call.query("redirect_uri") + "?code=" + code + "&state=" + call.query("state"));
    }

    private Answer issue(Map<String, String> form) {
        if (!CLIENT_ID.equals(form.get("client_id"))
                || !Objects.equals(rules.clientSecret(), form.get("client_secret"))) {
            return json(401, "{'error': 'invalid_client'}");
        } else if (form.get("grant_type").equals("authorization_code")) {
            Call consent = codes.remove(form.get("code"));
            if (consent != null
                    && consent.query("redirect_uri").equals(form.get("redirect_uri"))
                    && consent.query("code_challenge").equals(challengeOf(form.get("code_verifier")))) {
                return tokens(rules.lasting().test(consent));
            }
        } else if (refreshTokens.contains(form.get("refresh_token"))) {
            if (rules.rotates()) {
                refreshTokens.remove(form.get("refresh_token"));
            }
            return tokens(rules.rotates());
        }
        return json(400, "{'error': 'invalid_grant', 'error_description': 'Not " + form.values() + "'}");
    }

    private Answer tokens(boolean withRefreshToken) {
        String access = newSecret("access");
        accessTokens.add(access);
        String more = "";
        if (withRefreshToken) {
            String refresh = newSecret("refresh");
            refreshTokens.add(refresh);
            more = ", 'refresh_token': '" + refresh + "'";
        }
        return json(200, "{'access_token': '" + access + "', 'token_type': 'bearer', 'expires_in': 3600" + more + "}");
    }

    private static String challengeOf(String verifier) {
        byte[] hash = HexFormat.of().parseHex(Digests.sha256(verifier.getBytes(US_ASCII)));
        return verifier.matches("[\\w.~-]{43,128}")
                ? Base64.getUrlEncoder().withoutPadding().encodeToString(hash)
                : "";
    }
}
