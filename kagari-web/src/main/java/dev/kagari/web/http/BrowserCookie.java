package dev.kagari.web.http;

import dev.kagari.web.visit.ShortHash;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** Tells browsers apart. The server keeps no list of them, so a browser is known again after a restart, on any port. */
final class BrowserCookie {
    private static final String NAME = "kagari";
    private static final Pattern SECRET = Pattern.compile("[0-9a-f-]{36}");
    // The longest that browsers allow. Each page load renews it.
    private static final Duration LIFE = Duration.ofDays(400);

    private BrowserCookie() {}

    static void renew(Request request, Response response) {
        String secret = secretOf(request).orElseGet(() -> UUID.randomUUID().toString());
        // With Strict, a link from another site would come without the cookie, and have it replaced.
        Response.addCookie(
                response,
                HttpCookie.build(NAME, secret)
                        .path("/")
                        .maxAge(LIFE.toSeconds())
                        .httpOnly(true)
                        .sameSite(HttpCookie.SameSite.LAX)
                        .build());
    }

    /** A name for the browser that can appear in paths and errors, since the cookie cannot be made from it. */
    static Optional<String> browserOf(Request request) {
        return secretOf(request).map(ShortHash::of);
    }

    private static Optional<String> secretOf(Request request) {
        return Request.getCookies(request).stream()
                .filter(cookie -> cookie.getName().equals(NAME))
                .map(HttpCookie::getValue)
                .filter(SECRET.asMatchPredicate())
                .findFirst();
    }
}
