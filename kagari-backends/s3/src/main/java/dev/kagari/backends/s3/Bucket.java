package dev.kagari.backends.s3;

import dev.kagari.api.storage.Key;
import dev.kagari.api.wiring.Provider;
import dev.kagari.backends.remote.Addresses;
import dev.kagari.backends.remote.RemoteService;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the saves are, from settings that have been checked.
 *
 * @param endpoint null for Amazon's own
 * @param prefix empty, or ending in a slash
 * @param atomic whether the service can be trusted with a condition
 */
record Bucket(
        String name,
        Vendor vendor,
        @Nullable URI endpoint,
        String region,
        String prefix,
        boolean atomic,
        boolean virtualHost) {
    private static final Pattern B2_HOST = Pattern.compile("s3\\.([a-z0-9-]+)\\.backblazeb2\\.com");

    static Bucket of(Provider.Context context) {
        String name = context.get(S3Provider.BUCKET);
        require(
                name.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,254}"),
                "\"bucket\" must be the bucket's name alone. A folder in it goes in \"prefix\".");
        String region = context.get(S3Provider.REGION);
        require(region.matches("[A-Za-z0-9_-]{0,63}"), "\"region\" must be a name such as eu-west-1.");
        String address = context.get(S3Provider.ENDPOINT);
        URI endpoint = address.isEmpty() ? null : Addresses.endpoint(address);
        Vendor vendor = vendorOf(context.get(S3Provider.SERVICE), endpoint);
        boolean vouched = context.get(S3Provider.ATOMIC);
        require(!vouched || vendor != Vendor.B2, "B2 has no conditional writes. Remove \"atomic\".");
        region = regionOf(vendor, region, endpoint);
        if (endpoint == null && vendor == Vendor.B2) {
            endpoint = Addresses.endpoint("https://s3." + region + ".backblazeb2.com");
        }
        return new Bucket(
                name,
                vendor,
                endpoint,
                region,
                prefixOf(context.get(S3Provider.PREFIX)),
                vouched || vendor == Vendor.AWS || vendor == Vendor.R2,
                context.get(S3Provider.VIRTUAL_HOST) || endpoint == null || Vendor.at(endpoint) == Vendor.AWS);
    }

    String objectOf(Key key) {
        return prefix + key.path();
    }

    Optional<Key> keyOf(String object) {
        return object.startsWith(prefix) ? RemoteService.keyAt(object.substring(prefix.length())) : Optional.empty();
    }

    private static Vendor vendorOf(String written, @Nullable URI endpoint) {
        if (written.isEmpty()) {
            return endpoint == null ? Vendor.AWS : Vendor.at(endpoint);
        }
        Vendor vendor = Vendor.named(written);
        require(
                endpoint != null || vendor == Vendor.AWS || vendor == Vendor.B2,
                "\"endpoint\" is missing. For R2 it is https://ACCOUNT.r2.cloudflarestorage.com.");
        return vendor;
    }

    private static String regionOf(Vendor vendor, String written, @Nullable URI endpoint) {
        boolean named = !written.isEmpty() && !written.equals("auto");
        Matcher b2 = B2_HOST.matcher(endpoint == null ? "" : endpoint.getHost());
        if (named) {
            return written;
        } else if (b2.matches()) {
            return b2.group(1);
        }
        require(
                vendor != Vendor.AWS && vendor != Vendor.B2,
                "\"region\" must name the bucket's region. For a service other than Amazon S3, set \"endpoint\".");
        return vendor == Vendor.OTHER && written.isEmpty() ? "us-east-1" : "auto";
    }

    private static String prefixOf(String written) {
        String folder = written.replaceAll("^/|/$", "");
        require(
                folder.isEmpty()
                        || (folder.length() <= 256
                                && Stream.of(folder.split("/", -1)).allMatch(part -> part.matches("\\w[\\w.-]*"))),
                "\"prefix\" must be a path of up to 256 ASCII letters, digits, dots, hyphens and underscores.");
        return folder.isEmpty() ? "" : folder + "/";
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
