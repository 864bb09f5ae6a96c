package dev.kagari.cloud.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.backends.drives.JsonReply;
import dev.kagari.backends.onedrive.OneDriveProvider;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An app's folder on OneDrive, whose downloads and upload sessions are at signed addresses. */
public final class FakeOneDrive extends FakeDrive {
    private static final String FOLDER = "/v1.0/me/drive/special/approot";
    private static final Pattern ITEM = Pattern.compile(
            "/v1.0/me/drive/(?:special/approot:/([^/:]+)|items/([^/]+))(?::?/(content|createUploadSession))?");
    private static final Pattern REFUSED =
            Pattern.compile("(?i).{256,}|.*([\\\\*<>?|#%\"]|_vti_).*|~.*|con|desktop\\.ini");
    private static final String ON_CLASH = "@microsoft.graph.conflictBehavior";
    private static final int SIMPLE_LIMIT = 4 << 20;
    private static final int GRAIN = 320 << 10;

    /** Whether items come with the address of their bytes. If not, it takes a redirect. */
    public volatile boolean givesDownloadLinks = true;

    private final NavigableMap<String, Item> items = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Upload> uploads = new HashMap<>();
    private final String signature = "?tempauth=" + newSecret("signature");
    private Set<String> findable;
    private boolean folderExists;
    private int ticks;

    /** A folder has null for its bytes. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Item(String id, String name, byte[] bytes, int contentVersion, int version) {
        String eTag() {
            return "\"{" + id + "}," + version + "\"";
        }
    }

    private record Upload(String name, boolean failOnClash, ByteArrayOutputStream received) {}

    public FakeOneDrive() {
        super(
                new OneDriveProvider(),
                new Rules(
                        "/consumers/oauth2/v2.0/authorize",
                        "/consumers/oauth2/v2.0/token",
                        "Files.ReadWrite",
                        "http://localhost:[0-9]+/",
                        consent -> consent.query("scope").contains("offline_access"),
                        null,
                        /* rotates= */ true));
    }

    public static Answer error(int status, String code) {
        return json(status, "{'error': {'code': '" + code + "', 'innerError': {}}}");
    }

    /** Puts a file there as the player could, or a folder if the bytes are null. */
    public synchronized void place(String name, byte[] bytes) {
        Item old = items.get(name);
        ticks++;
        items.put(name, new Item(old == null ? "A1!" + ticks : old.id(), name, bytes, ticks, ticks));
    }

    /** Changes every eTag and no content, as indexing does. */
    public synchronized void touchAll() {
        items.replaceAll(
                (name, item) -> new Item(item.id(), item.name(), item.bytes(), item.contentVersion(), ++ticks));
    }

    /** From now on, a new file is found by its ID alone. */
    public synchronized void lag() {
        findable = Set.copyOf(items.keySet());
    }

    public synchronized void deleteEverything() {
        items.clear();
    }

    @Override
    public Purpose purposeOf(Call call) {
        if (call.is("PUT")) {
            return Purpose.WRITE;
        } else if (call.is("DELETE")) {
            return Purpose.DELETE;
        } else if (call.path().startsWith("/download/")) {
            return Purpose.READ;
        }
        return call.path().endsWith("/children") ? Purpose.LIST : Purpose.OTHER;
    }

    @Override
    public Answer throttled() {
        return error(429, "activityLimitReached");
    }

    @Override
    public Answer full() {
        return error(507, "quotaLimitReached");
    }

    @Override
    public Answer denied() {
        return error(403, "accessDenied");
    }

    @Override
    public Answer unauthorised() {
        return error(401, "InvalidAuthenticationToken");
    }

    @Override
    protected Answer serve(Call call) {
        Matcher address = ITEM.matcher(call.path());
        if (call.path().equals(FOLDER)) {
            folderExists = true;
            return json(200, "{'id': 'root', 'folder': {}}");
        } else if (!folderExists) {
            return denied();
        } else if (purposeOf(call) == Purpose.LIST) {
            return list(requireNonNullElse(call.query("$skiptoken"), ""));
        } else if (!address.matches()) {
            // A signed address that was sent the token ends here too.
            return error(400, "invalidRequest");
        }
        String name = address.group(1);
        Item item = name == null ? byId(address.group(2)) : items.get(name);
        if (name != null && REFUSED.matcher(name).matches()) {
            return error(400, "invalidRequest");
        } else if (item == null && (name == null || address.group(3) == null)) {
            return error(404, "itemNotFound");
        } else if (call.is("DELETE")) {
            items.remove(item.name());
            return Answer.of(204);
        } else if (!call.is("GET")) {
            return upload(call, item == null ? name : item.name(), item);
        } else if (address.group(3) != null) {
            return Answer.of(302).with("Location", linkTo(item));
        }
        return name == null || isFindable(item) ? json(200, describe(item)) : error(404, "itemNotFound");
    }

    @Override
    protected Answer serveSigned(Call call) {
        String[] path = call.path().split("/", -1);
        if (!signature.equals("?" + call.uri().getQuery())) {
            return unauthorised();
        } else if (path[1].equals("download")) {
            Item item = byId(path[2]);
            return item == null ? Answer.of(404) : Answer.of(200, item.bytes());
        }
        Upload upload = uploads.get(path[2]);
        String[] range = call.header("Content-Range").split("[ /-]", -1);
        if (Integer.parseInt(range[1]) != upload.received().size()) {
            return error(416, "invalidRange");
        }
        upload.received().writeBytes(call.body());
        if (upload.received().size() < Integer.parseInt(range[3])) {
            return call.body().length % GRAIN == 0
                    ? json(202, "{'nextExpectedRanges': ['" + upload.received().size() + "-']}")
                    : error(400, "invalidRange");
        } else if (upload.failOnClash() && items.containsKey(upload.name())) {
            return error(409, "upload_name_conflict");
        }
        place(upload.name(), upload.received().toByteArray());
        return json(201, "{'id': '" + items.get(upload.name()).id() + "', 'file': {}}");
    }

    /** A condition counts for nothing if there is no such file. */
    private Answer upload(Call call, String name, Item old) {
        String tag = call.header("If-Match");
        if (old != null && tag != null && !tag.equals(old.eTag())) {
            return tag.startsWith("\"") ? error(412, "resourceModified") : error(400, "invalidRequest");
        } else if (call.is("POST")) {
            String id = "session-" + ticks++;
            boolean fail = JsonReply.parse(call.body()).text("item", ON_CLASH).equals("fail");
            uploads.put(id, new Upload(name, fail, new ByteArrayOutputStream()));
            return json(200, "{'uploadUrl': '" + address() + "/up/" + id + signature + "'}");
        } else if (call.body().length > SIMPLE_LIMIT) {
            return error(413, "invalidRequest");
        } else if (old != null && (old.bytes() == null || "fail".equals(call.query(ON_CLASH)))) {
            return error(409, "nameAlreadyExists");
        }
        place(name, call.body());
        return json(old == null ? 201 : 200, describe(items.get(name)));
    }

    private Answer list(String after) {
        List<Item> rest = items.tailMap(after, false).values().stream()
                .filter(this::isFindable)
                .toList();
        String next = rest.size() > PAGE
                ? ", '@odata.nextLink': '%s%s/children?$skiptoken=%s'"
                        .formatted(
                                address(),
                                FOLDER,
                                URLEncoder.encode(rest.get(PAGE - 1).name(), UTF_8))
                : "";
        return json(
                200,
                "{'value': " + rest.stream().limit(PAGE).map(this::describe).toList() + next + "}");
    }

    private String describe(Item item) {
        return "{'id': '%s', 'name': '%s', 'eTag': '%s', 'cTag': '\\'c:{%s},%s\\'', '%s': {}%s}"
                .formatted(
                        item.id(),
                        item.name(),
                        item.eTag().replace("\"", "\\\""),
                        item.id(),
                        item.contentVersion(),
                        item.bytes() == null ? "folder" : "file",
                        givesDownloadLinks ? ", '@microsoft.graph.downloadUrl': '" + linkTo(item) + "'" : "");
    }

    private String linkTo(Item item) {
        return address() + "/download/" + item.id() + signature;
    }

    private boolean isFindable(Item item) {
        return findable == null || findable.contains(item.name());
    }

    private Item byId(String id) {
        return items.values().stream()
                .filter(item -> item.id().equals(id))
                .findFirst()
                .orElse(null);
    }
}
