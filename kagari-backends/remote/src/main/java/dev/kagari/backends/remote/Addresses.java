package dev.kagari.backends.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reading and writing the addresses of services. No message shows an address, which may hold a secret. */
public final class Addresses {
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.[0-9]{1,3}){3}|\\[::1]");
    private static final int LAST_PORT = 65_535;

    private Addresses() {}

    /** Reads the setting {@code endpoint}, without a final slash. */
    public static URI endpoint(String written) {
        return parse(written.strip().replaceFirst("/+$", ""))
                .filter(uri -> uri.getRawQuery() == null && uri.getRawFragment() == null)
                .orElseThrow(() -> new IllegalArgumentException(
                        "\"endpoint\" must be an address such as https://host, with no password and no query."));
    }

    /** An absolute address for HTTP or HTTPS, or nothing if the text is anything else. */
    public static Optional<URI> parse(String text) {
        try {
            var uri = new URI(text);
            boolean web = "https".equals(uri.getScheme()) || "http".equals(uri.getScheme());
            return web && uri.getHost() != null && uri.getRawUserInfo() == null && uri.getPort() <= LAST_PORT
                    ? Optional.of(uri)
                    : Optional.empty();
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    public static boolean isLoopback(URI uri) {
        return LOOPBACK.matcher(uri.getHost()).matches();
    }

    public static boolean haveOneOrigin(URI one, URI other) {
        return one.getScheme().equals(other.getScheme())
                && one.getHost().equalsIgnoreCase(other.getHost())
                && portOf(one) == portOf(other);
    }

    /** Makes any text one segment of a path, or one value of a query. */
    public static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("%7E", "~");
    }

    private static int portOf(URI uri) {
        int usual = uri.getScheme().equals("https") ? 443 : 80;
        return uri.getPort() < 0 ? usual : uri.getPort();
    }
}
