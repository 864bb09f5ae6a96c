package dev.kagari.backends.s3;

import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Who runs the service, which decides what a conditional write is worth. */
enum Vendor {
    AWS(".amazonaws.com", ".amazonaws.com.cn"),
    R2(".r2.cloudflarestorage.com"),
    B2(".backblazeb2.com"),
    OTHER;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> domains;

    Vendor(String... domains) {
        this.domains = List.of(domains);
    }

    static Vendor named(String name) {
        return Stream.of(values())
                .filter(vendor -> vendor.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("\"service\" must be aws, r2, b2 or other."));
    }

    static Vendor at(URI endpoint) {
        String host = endpoint.getHost().toLowerCase(Locale.ROOT);
        Vendor owner = Stream.of(values())
                .filter(vendor -> vendor.domains.stream().anyMatch(host::endsWith))
                .findFirst()
                .orElse(OTHER);
        // Anyone's server on a machine rented from Amazon has a name in its domain too.
        return owner == AWS && !host.matches("(.*\\.)?s3(express)?[.-].*") ? OTHER : owner;
    }
}
