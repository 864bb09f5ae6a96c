package dev.kagari.cloud.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.storage.Backend;
import dev.kagari.backends.remote.Digests;
import dev.kagari.backends.s3.S3Provider;
import dev.kagari.testkit.TestContext;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** One bucket, with pages of two keys. It checks no signature: the tests on S3Proxy do. */
public final class FakeS3 extends FakeServer {
    public static final String ACCESS_KEY = "AKIA0FAKE0ACCESS0KEY";
    public static final String SECRET_KEY = "fake/secret+key0123456789";
    private static final int PAGE = 2;

    public final NavigableMap<String, byte[]> objects = new ConcurrentSkipListMap<>();
    private final Dialect dialect;

    /** Whose habits it has. */
    public enum Dialect {
        AWS,
        R2,
        B2,
        /** Takes a tag in If-Match only without its quotes. */
        CEPH,
        /** Ignores conditions, and says nothing. */
        CARELESS
    }

    public FakeS3(Dialect dialect) {
        this.dialect = dialect;
    }

    public static Answer error(int status, String code, String message) {
        return Answer.of(status, "<Error><Code>%s</Code><Message>%s</Message></Error>".formatted(code, message));
    }

    public TestContext settings(Path dataFolder) {
        return context(dataFolder)
                .with("service", dialect == Dialect.CARELESS || dialect == Dialect.CEPH ? "other" : dialect)
                .with("region", "eu-west-1")
                .with("bucket", "saves")
                .with("accessKey", ACCESS_KEY)
                .with("secretKey", SECRET_KEY);
    }

    @Override
    public Backend open(Path dataFolder) {
        return new S3Provider().open(settings(dataFolder));
    }

    @Override
    public Purpose purposeOf(Call call) {
        return switch (call.method()) {
            case "PUT" -> Purpose.WRITE;
            case "DELETE" -> Purpose.DELETE;
            case "GET" -> call.query("list-type") == null ? Purpose.READ : Purpose.LIST;
            default -> Purpose.OTHER;
        };
    }

    @Override
    public Answer throttled() {
        return dialect == Dialect.R2 ? error(429, "TooManyRequests", "") : error(503, "SlowDown", "");
    }

    @Override
    public Answer full() {
        return dialect == Dialect.B2
                ? error(403, "AccessDenied", "Cannot upload files, storage cap exceeded.")
                : error(507, "XMinioStorageFull", "");
    }

    @Override
    public Answer denied() {
        return error(403, "AccessDenied", "Access Denied");
    }

    @Override
    public Answer unauthorised() {
        return error(403, "InvalidAccessKeyId", "There is no key " + ACCESS_KEY);
    }

    @Override
    public List<String> secrets() {
        return List.of(ACCESS_KEY, SECRET_KEY, "Signature=");
    }

    @Override
    protected Answer answer(Call call) {
        String[] path = call.path().split("/", 3);
        if (!path[1].equals("saves")) {
            return error(404, "NoSuchBucket", "");
        } else if (purposeOf(call) == Purpose.LIST) {
            return list(call.query("prefix"), call.query("continuation-token"));
        } else if (call.is("PUT")) {
            return put(path[2], call);
        } else if (call.is("DELETE")) {
            objects.remove(path[2]);
            return Answer.of(204);
        }
        byte[] object = objects.get(path[2]);
        return object == null
                ? error(404, "NoSuchKey", "")
                : Answer.of(200, object).with("ETag", tagOf(object));
    }

    private Answer put(String key, Call call) {
        String match = call.header("If-Match");
        boolean onlyNew = call.header("If-None-Match") != null;
        byte[] old = objects.get(key);
        if (call.headers().keySet().stream().anyMatch(name -> name.matches("(?i)x-amz-(.*checksum.*|trailer)"))) {
            return error(400, "InvalidArgument", "Unsupported header");
        } else if (call.header("x-amz-content-sha256").startsWith("STREAMING")) {
            return error(403, "SignatureDoesNotMatch", "");
        } else if (!Base64.getEncoder().encodeToString(Digests.md5(call.body())).equals(call.header("Content-MD5"))) {
            return error(400, "BadDigest", "");
        } else if (dialect == Dialect.B2 && (match != null || onlyNew)) {
            return error(501, "NotImplemented", "");
        } else if (dialect == Dialect.AWS && match != null && old == null) {
            return error(404, "NoSuchKey", "");
        }
        boolean stale = match == null
                ? onlyNew && old != null
                : old == null
                        || !match.equals(dialect == Dialect.CEPH ? tagOf(old).replace("\"", "") : tagOf(old));
        if (stale && dialect != Dialect.CARELESS) {
            return error(412, "PreconditionFailed", "");
        }
        objects.put(key, call.body());
        return Answer.of(200).with("ETag", tagOf(call.body()));
    }

    private Answer list(String prefix, String token) {
        String after = token == null ? "" : new String(Base64.getDecoder().decode(token), UTF_8);
        List<String> rest = objects.tailMap(after, false).keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .toList();
        var page = new StringBuilder("<ListBucketResult><EncodingType>url</EncodingType>");
        rest.stream()
                .limit(PAGE)
                .forEach(key -> page.append("<Contents><Key>" + URLEncoder.encode(key, UTF_8) + "</Key></Contents>"));
        page.append("<IsTruncated>" + (rest.size() > PAGE) + "</IsTruncated>");
        if (rest.size() > PAGE) {
            String next = Base64.getEncoder().encodeToString(rest.get(PAGE - 1).getBytes(UTF_8));
            page.append("<NextContinuationToken>" + next + "</NextContinuationToken>");
        }
        return Answer.of(200, page + "</ListBucketResult>");
    }

    private static String tagOf(byte[] object) {
        return '"' + HexFormat.of().formatHex(Digests.md5(object)) + '"';
    }
}
