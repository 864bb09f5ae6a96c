package dev.kagari.backends.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A URL taken apart. The driver logs the URL that it is given and quotes one that it cannot read, so it gets only the
 * place, and the rest as properties.
 *
 * @param hosts with their ports, joined by commas
 * @param database escaped as in a URL
 */
record Address(String hosts, String database, Map<String, String> options) {
    private static final Pattern FORM = Pattern.compile("(?:jdbc:)?postgres(?:ql)?://"
            + "(?:(?<user>[^:@/?]*)(?::(?<password>[^/?]*))?@)?"
            + "(?<hosts>[^@/?]+)(?:/(?<database>[^/?@;&=]*))?(?:\\?(?<options>.*))?");
    private static final Pattern HOST = Pattern.compile("(?:[\\w.-]+|\\[[\\w:.%]+])(?::(?<port>[1-9][0-9]{0,4}))?");
    private static final Pattern MISPLACED_PASSWORD = Pattern.compile("(?i)password\\s*=");
    private static final int LAST_PORT = 65_535;

    /**
     * Reads the driver's form, or the {@code postgres://USER:PASSWORD@HOST/DATABASE} that hosting services hand out.
     *
     * @throws IllegalArgumentException which quotes no part of the URL
     */
    static Address parse(String url, String user, String password) {
        Matcher parts = FORM.matcher(url.strip());
        if (!parts.matches() || !Stream.of(parts.group("hosts").split(",", -1)).allMatch(Address::isHost)) {
            throw malformed();
        }
        var options = new HashMap<String, String>();
        for (String option : part(parts, "options").split("&", -1)) {
            String[] pair = option.split("=", 2);
            String value = pair.length == 1 ? "" : decoded(pair[1]);
            // After the wrong separator a password is part of another value, which an error might quote.
            if (!pair[0].endsWith("password")
                    && MISPLACED_PASSWORD.matcher(value).find()) {
                throw malformed();
            } else if (!option.isEmpty()) {
                options.put(pair[0], value);
            }
        }
        // Only in a query does a plus stand for a space.
        add(options, "user", decoded(part(parts, "user").replace("+", "%2B")));
        add(options, "password", decoded(part(parts, "password").replace("+", "%2B")));
        add(options, "user", user);
        add(options, "password", password);
        String database = URLEncoder.encode(decoded(part(parts, "database")), UTF_8);
        return new Address(parts.group("hosts"), database, Map.copyOf(options));
    }

    String url() {
        return "jdbc:postgresql://" + this;
    }

    boolean hasSeveralHosts() {
        return hosts.contains(",");
    }

    /** Without the options, which may be secret. */
    @Override
    public String toString() {
        return hosts + "/" + database;
    }

    private static String part(Matcher parts, String name) {
        return requireNonNullElse(parts.group(name), "");
    }

    private static boolean isHost(String text) {
        Matcher host = HOST.matcher(text);
        return host.matches() && (host.group("port") == null || Integer.parseInt(host.group("port")) <= LAST_PORT);
    }

    private static void add(Map<String, String> options, String name, String value) {
        if (!value.isEmpty() && !options.computeIfAbsent(name, absent -> value).equals(value)) {
            throw new IllegalArgumentException(
                    "\"url\" holds a %s, and another is given too. Remove one of them.".formatted(name));
        }
    }

    @SuppressWarnings("UnusedException") // Its message quotes the text.
    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    private static IllegalArgumentException malformed() {
        return new IllegalArgumentException("\"url\" is not of the form"
                + " jdbc:postgresql://HOST[:PORT]/DATABASE[?NAME=VALUE&NAME=VALUE]. Correct it. If it holds a password"
                + " with punctuation, move that to \"password\".");
    }
}
