package dev.kagari.cloud.servers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.kagari.backends.drives.JsonReply;
import dev.kagari.backends.dropbox.DropboxProvider;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** An app's folder on Dropbox. */
public final class FakeDropbox extends FakeDrive {
    private static final Pattern REFUSED = Pattern.compile("/(.{256,}|desktop\\.ini|thumbs\\.db|.*[\\\\/].*)");

    private final NavigableMap<String, Entry> entries = new TreeMap<>();
    private long revisions = 0x100000000L;

    @SuppressWarnings("ArrayRecordComponent")
    private record Entry(String tag, String name, String rev, byte[] bytes) {
        String describe() {
            return "{'.tag': '%s', 'name': '%s', 'rev': '%s', 'size': %s}".formatted(tag, name, rev, bytes.length);
        }
    }

    public FakeDropbox() {
        super(
                new DropboxProvider(),
                new Rules(
                        "/oauth2/authorize",
                        "/oauth2/token",
                        "files.content.write",
                        "http://localhost:[0-9]+/",
                        consent -> "offline".equals(consent.query("token_access_type")),
                        null,
                        /* rotates= */ false));
    }

    /** Its summary is of no use, so that nothing comes to rely on it. */
    public static Answer error(String error) {
        return json(409, "{'error_summary': 'other/...', 'error': " + error + "}");
    }

    public static Answer uploadError(String reason) {
        return error("{'.tag': 'path', 'reason': " + reason + ", 'upload_session_id': 'pid'}");
    }

    /** Puts a file or a folder there, as the player could. */
    public synchronized void place(String tag, String name, byte[] bytes) {
        entries.put("/" + name.toLowerCase(Locale.ROOT), new Entry(tag, name, Long.toHexString(revisions++), bytes));
    }

    @Override
    public Purpose purposeOf(Call call) {
        return switch (call.path().replace("/2/files/", "")) {
            case "download" -> Purpose.READ;
            case "upload" -> Purpose.WRITE;
            case "delete_v2" -> Purpose.DELETE;
            case "list_folder", "list_folder/continue" -> Purpose.LIST;
            default -> Purpose.OTHER;
        };
    }

    @Override
    public Answer throttled() {
        return json(429, "{'error': {'reason': {'.tag': 'too_many_requests'}}}");
    }

    @Override
    public Answer full() {
        return uploadError("{'.tag': 'insufficient_space'}");
    }

    @Override
    public Answer denied() {
        return json(403, "{'error': {'.tag': 'invalid_account_type'}}");
    }

    @Override
    public Answer unauthorised() {
        return json(401, "{'error': {'.tag': 'expired_access_token'}}");
    }

    @Override
    protected Answer serve(Call call) {
        String header = call.header("Dropbox-API-Arg");
        JsonReply arguments = JsonReply.parse(header == null ? call.body() : header.getBytes(US_ASCII));
        String type = switch (purposeOf(call)) {
            case READ -> null;
            case WRITE -> "application/octet-stream";
            default -> "application/json";
        };
        if (!call.is("POST") || !Objects.equals(type, call.header("Content-Type"))) {
            return Answer.of(400, "Bad HTTP \"Content-Type\" header");
        }
        String path = arguments.text("path").toLowerCase(Locale.ROOT);
        return switch (purposeOf(call)) {
            case READ -> download(entries.get(path));
            case WRITE -> upload(path, arguments, call.body());
            case DELETE -> delete(entries.remove(path));
            case LIST -> path.isEmpty() ? list(arguments.text("cursor")) : download(null);
            case OTHER -> Answer.of(400, "Unknown API function");
        };
    }

    private static Answer download(Entry entry) {
        if (entry == null || entry.tag().equals("folder")) {
            return error("{'.tag': 'path', 'path': {'.tag': '" + (entry == null ? "not_found" : "not_file") + "'}}");
        }
        return Answer.of(200, entry.bytes())
                .with("Dropbox-API-Result", entry.describe().replace('\'', '"'));
    }

    private static Answer delete(Entry removed) {
        return removed == null
                ? error("{'.tag': 'path_lookup', 'path_lookup': {'.tag': 'not_found'}}")
                : json(200, "{'metadata': " + removed.describe() + "}");
    }

    private Answer upload(String path, JsonReply arguments, byte[] bytes) {
        Entry old = entries.get(path);
        String rev = arguments.text("mode", "update");
        boolean strict = arguments.isTrue("strict_conflict");
        boolean same = old != null && Arrays.equals(old.bytes(), bytes);
        boolean stale = old == null
                ? !rev.isEmpty() && strict
                : !arguments.text("mode").equals("overwrite") && !rev.equals(old.rev()) && (strict || !same);
        if (!rev.matches("|[0-9a-f]{9,}")) {
            return Answer.of(400, "Error in call to API function: mode.update");
        } else if (REFUSED.matcher(path).matches()) {
            return uploadError("{'.tag': 'disallowed_name'}");
        } else if (stale || (old != null && old.tag().equals("folder"))) {
            return uploadError(
                    "{'.tag': 'conflict', 'conflict': {'.tag': '" + (old == null ? "file" : old.tag()) + "'}}");
        } else if (!same) {
            place("file", path.substring(1), bytes);
        }
        return json(200, entries.get(path).describe());
    }

    private Answer list(String cursor) {
        List<String> rest = List.copyOf(entries.tailMap(cursor, false).keySet());
        List<String> page = rest.stream().limit(PAGE).toList();
        return json(
                200,
                "{'entries': %s, 'cursor': '%s', 'has_more': %s}"
                        .formatted(
                                page.stream()
                                        .map(path -> entries.get(path).describe())
                                        .toList(),
                                page.isEmpty() ? "/" : page.get(page.size() - 1),
                                rest.size() > PAGE));
    }
}
