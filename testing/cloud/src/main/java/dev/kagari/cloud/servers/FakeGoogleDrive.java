package dev.kagari.cloud.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kagari.backends.drives.JsonReply;
import dev.kagari.backends.gdrive.GoogleDriveProvider;
import dev.kagari.backends.remote.Digests;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** An app's hidden folder on Google Drive: names repeat, conditions are ignored, and searches can be made to lag. */
public final class FakeGoogleDrive extends FakeDrive {
    private static final String FILES = "/drive/v3/files";
    private static final Pattern QUERY = Pattern.compile("(?:name = '([^'\\\\]*)' and )?trashed = false");
    private static final int SIMPLE_LIMIT = 5_000_000;
    private static final int GRAIN = 256 << 10;

    private final Map<String, Item> files = new LinkedHashMap<>();
    private final Set<String> usedIds = new HashSet<>();
    private final Map<String, Upload> uploads = new HashMap<>();
    private List<Item> frozen;
    private int ticks;

    @SuppressWarnings("ArrayRecordComponent")
    private record Item(String id, String name, byte[] bytes, Instant modified) {
        String describe(String fields) {
            return Map.of(
                            "id",
                            id,
                            "name",
                            name,
                            "md5Checksum",
                            HexFormat.of().formatHex(Digests.md5(bytes)),
                            "modifiedTime",
                            modified)
                    .entrySet()
                    .stream()
                    .filter(field -> fields.contains(field.getKey()))
                    .map(field -> "'" + field.getKey() + "': '" + field.getValue() + "'")
                    .collect(joining(", ", "{", "}"));
        }
    }

    private record Upload(Call opening, ByteArrayOutputStream received) {}

    public FakeGoogleDrive() {
        super(
                new GoogleDriveProvider(),
                new Rules(
                        "/o/oauth2/v2/auth",
                        "/token",
                        "https://www.googleapis.com/auth/drive.appdata",
                        "http://127\\.0\\.0\\.1:[0-9]+/",
                        consent -> true,
                        "GOCSPX-fake-client-secret",
                        /* rotates= */ false));
    }

    public static Answer error(int status, String reason) {
        return json(status, "{'error': {'code': %s, 'errors': [{'reason': '%s'}]}}".formatted(status, reason));
    }

    /** Searches show the files as they are now, until {@link #catchUp}. */
    public synchronized void lag() {
        frozen = List.copyOf(files.values());
    }

    public synchronized void catchUp() {
        frozen = null;
    }

    public synchronized int fileCount() {
        return files.size();
    }

    public synchronized void place(String name, byte[] bytes) {
        store("placed-" + ticks, name, bytes);
    }

    @Override
    public Purpose purposeOf(Call call) {
        if (call.path().startsWith("/upload")) {
            return Purpose.WRITE;
        } else if (call.is("DELETE")) {
            return Purpose.DELETE;
        } else if ("media".equals(call.query("alt"))) {
            return Purpose.READ;
        }
        return "trashed = false".equals(call.query("q")) ? Purpose.LIST : Purpose.OTHER;
    }

    @Override
    public Answer throttled() {
        return error(403, "userRateLimitExceeded");
    }

    @Override
    public Answer full() {
        return error(403, "storageQuotaExceeded");
    }

    @Override
    public Answer denied() {
        return error(403, "domainPolicy");
    }

    @Override
    public Answer unauthorised() {
        return error(401, "authError");
    }

    @Override
    protected Answer serve(Call call) {
        if (purposeOf(call) == Purpose.WRITE) {
            return upload(call);
        } else if (call.path().equals(FILES)) {
            return search(call);
        } else if (call.path().equals(FILES + "/generateIds")) {
            // Falling, so that the order of IDs says nothing of the order of writes.
            String ids = IntStream.range(0, Integer.parseInt(call.query("count")))
                    .mapToObj(i -> "'%s-%s'".formatted(call.query("space"), 999_999 - ticks++))
                    .collect(joining(", "));
            return json(200, "{'ids': [" + ids + "]}");
        }
        Item item = files.get(idIn(call));
        if (item == null) {
            return error(404, "notFound");
        } else if (call.is("DELETE")) {
            files.remove(item.id());
            return Answer.of(204);
        }
        return purposeOf(call) == Purpose.READ
                ? Answer.of(200, item.bytes())
                : json(200, item.describe(call.query("fields")));
    }

    private Answer search(Call call) {
        Matcher query = QUERY.matcher(call.query("q"));
        if (!query.matches()) {
            return error(400, "invalid");
        }
        List<Item> found = requireNonNullElse(frozen, files.values()).stream()
                .filter(item -> "appDataFolder".equals(call.query("spaces")))
                .filter(item -> query.group(1) == null || item.name().equalsIgnoreCase(query.group(1)))
                .toList();
        int from = Integer.parseInt(requireNonNullElse(call.query("pageToken"), "+0"));
        String fields = call.query("fields");
        boolean more = found.size() > from + PAGE && fields.contains("nextPageToken");
        return json(
                200,
                "{'files': %s%s}"
                        .formatted(
                                found.stream()
                                        .skip(from)
                                        .limit(PAGE)
                                        .map(item -> item.describe(fields))
                                        .toList(),
                                more ? ", 'nextPageToken': '+" + (from + PAGE) + "'" : ""));
    }

    private Answer upload(Call call) {
        if (call.query("upload_id") != null) {
            return piece(uploads.get(call.query("upload_id")), call);
        } else if (call.query("uploadType").equals("resumable")) {
            String id = newSecret("upload");
            uploads.put(id, new Upload(call, new ByteArrayOutputStream()));
            return Answer.of(200).with("Location", address() + call.path() + "?upload_id=" + id);
        } else if (call.body().length > SIMPLE_LIMIT) {
            return error(413, "uploadTooLarge");
        } else if (call.query("uploadType").equals("media")) {
            return finish(call, new byte[0], call.body());
        }
        String boundary = call.header("Content-Type").replace("multipart/related; boundary=", "");
        String[] parts = ("\r\n" + new String(call.body(), ISO_8859_1)).split("\r\n--" + Pattern.quote(boundary), -1);
        return finish(call, contentOf(parts[1]), contentOf(parts[2]));
    }

    /** Keeps less than it was sent, as Drive may. */
    private Answer piece(Upload upload, Call call) {
        String[] range = call.header("Content-Range").split("[ /-]", -1);
        boolean last = Integer.parseInt(range[2]) + 1 == Integer.parseInt(range[3]);
        if (Integer.parseInt(range[1]) != upload.received().size() || (!last && call.body().length % GRAIN != 0)) {
            return error(400, "badContent");
        }
        upload.received().write(call.body(), 0, call.body().length - (last ? 0 : GRAIN));
        return last
                ? finish(
                        upload.opening(),
                        upload.opening().body(),
                        upload.received().toByteArray())
                : Answer.of(308).with("Range", "bytes=0-" + (upload.received().size() - 1));
    }

    private Answer finish(Call call, byte[] description, byte[] bytes) {
        if (call.is("PATCH")) {
            Item old = files.get(idIn(call));
            return old == null
                    ? error(404, "notFound")
                    : json(200, store(old.id(), old.name(), bytes).describe(call.query("fields")));
        }
        JsonReply file = JsonReply.parse(description);
        if (!file.at("parents").items().get(0).text().equals("appDataFolder")
                || !file.text("id").startsWith("appDataFolder")) {
            return error(403, "insufficientFilePermissions");
        }
        return usedIds.add(file.text("id"))
                ? json(200, store(file.text("id"), file.text("name"), bytes).describe(call.query("fields")))
                : error(409, "fileIdInUse");
    }

    private Item store(String id, String name, byte[] bytes) {
        var item = new Item(id, name, bytes, Instant.EPOCH.plusMillis(ticks++));
        files.put(id, item);
        return item;
    }

    private static byte[] contentOf(String part) {
        return part.substring(part.indexOf("\r\n\r\n") + 4).getBytes(ISO_8859_1);
    }

    private static String idIn(Call call) {
        return call.path().substring(call.path().lastIndexOf('/') + 1);
    }
}
