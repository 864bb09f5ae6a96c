package dev.kagari.backends.gdrive;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.kagari.api.Value;
import dev.kagari.backends.drives.Account;
import dev.kagari.backends.drives.ChunkedUpload;
import dev.kagari.backends.drives.FileNames;
import dev.kagari.backends.drives.JsonReply;
import dev.kagari.backends.remote.Addresses;
import dev.kagari.backends.remote.Reply;
import dev.kagari.backends.remote.Request;
import dev.kagari.backends.remote.RetryableException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The calls of Drive's API, version 3, on the game's hidden folder. Each is one attempt. */
final class DriveApi implements ChunkedUpload.Session {
    private static final String FILES = "https://www.googleapis.com/drive/v3/files";
    private static final String UPLOAD = "https://www.googleapis.com/upload/drive/v3/files";
    private static final String FOLDER = "appDataFolder";
    private static final String BYTES = "application/octet-stream";
    private static final int LARGEST_SIMPLE_UPLOAD = 4 << 20;
    private static final Pattern RECEIVED = Pattern.compile("bytes=0-([0-9]{1,9})");

    private final Account account;
    private final Queue<String> spareIds = new ArrayDeque<>();

    /**
     * One page of a search, which may lag behind writes.
     *
     * @param next the token of the next page; the empty one if the search must start over
     */
    record Found(List<DriveFile> files, Optional<String> next) {}

    DriveApi(Account account) {
        this.account = account;
    }

    /** Finds the files of a name in any letter case, or all files. A name holds nothing that a query must escape. */
    Found search(@Nullable String name, String pageToken) throws IOException {
        String query = (name == null ? "" : "name = '" + name + "' and ") + "trashed = false";
        Reply reply = account.send(account.request(
                "GET",
                FILES + "?spaces=" + FOLDER + "&pageSize=1000&q=" + Addresses.escape(query)
                        + "&fields=nextPageToken,incompleteSearch,files(" + DriveFile.FIELDS + ")"
                        + (pageToken.isEmpty() ? "" : "&pageToken=" + Addresses.escape(pageToken))));
        if (reply.status() == 400 && !pageToken.isEmpty()) {
            return new Found(List.of(), Optional.of(""));
        }
        JsonReply page = bodyOf(reply);
        if (page.isTrue("incompleteSearch")) {
            throw RetryableException.unanswered("it could not finish a search");
        }
        var files = new ArrayList<DriveFile>();
        for (JsonReply file : page.neededItems("files")) {
            if (FileNames.keyOf(file.neededText("name")).isPresent()) {
                files.add(DriveFile.of(file));
            }
        }
        return new Found(files, page.optionalText("nextPageToken"));
    }

    Optional<DriveFile> describe(String id) throws IOException {
        Reply reply = account.send(account.request("GET", FILES + pathOf(id) + "?fields=" + DriveFile.FIELDS));
        return isAbsence(reply) ? Optional.empty() : Optional.of(DriveFile.of(bodyOf(reply)));
    }

    Optional<byte[]> download(String id) throws IOException {
        Reply reply = account.send(
                account.request("GET", FILES + pathOf(id) + "?alt=media").forValue());
        if (!reply.isSuccess() && !isAbsence(reply)) {
            throw failure(reply);
        }
        return reply.isSuccess() ? Optional.of(reply.body()) : Optional.empty();
    }

    /** They are fetched many at a time, since every call counts against a quota that all the game's players share. */
    synchronized String reserveId() throws IOException {
        if (spareIds.isEmpty()) {
            Reply reply = account.send(account.request("GET", FILES + "/generateIds?count=100&space=" + FOLDER));
            bodyOf(reply).neededItems("ids").stream()
                    .map(id -> id.text())
                    .filter(id -> !id.isEmpty())
                    .forEach(spareIds::add);
        }
        return Optional.ofNullable(spareIds.poll()).orElseThrow(RetryableException::garbled);
    }

    /** Returns false if the ID has been used already. */
    boolean create(String id, String name, byte[] bytes) throws IOException {
        byte[] description = JsonReply.write(
                Map.of("id", Value.of(id), "name", Value.of(name), "parents", Value.items(Value.of(FOLDER))));
        Reply reply = bytes.length > LARGEST_SIMPLE_UPLOAD
                ? uploadInPieces(upload("POST", "", "resumable").sending(JsonReply.TYPE, description), bytes)
                : account.send(inTwoParts(upload("POST", "", "multipart"), description, bytes));
        return reply.status() != 409 && holds(reply, bytes);
    }

    /** Returns false if the file is gone. */
    boolean replace(String id, byte[] bytes) throws IOException {
        Reply reply = bytes.length > LARGEST_SIMPLE_UPLOAD
                ? uploadInPieces(upload("PATCH", pathOf(id), "resumable"), bytes)
                : account.send(upload("PATCH", pathOf(id), "media").sending(BYTES, bytes));
        return !isAbsence(reply) && holds(reply, bytes);
    }

    void delete(String id) throws IOException {
        Reply reply = account.send(account.request("DELETE", FILES + pathOf(id)));
        if (!(reply.isSuccess() && reply.body().length == 0) && !isAbsence(reply)) {
            throw failure(reply);
        }
    }

    @Override
    public Reply send(Request piece) throws IOException {
        Reply reply = account.send(piece);
        if (reply.status() == 404 || reply.status() == 410) {
            throw RetryableException.undelivered("it dropped an upload");
        }
        return reply;
    }

    /** Status 308 is no redirect here. It asks for more, and says how much has arrived. */
    @Override
    public OptionalInt nextOffset(Reply reply) throws RetryableException {
        return reply.status() == 308
                ? OptionalInt.of(ChunkedUpload.offsetIn(reply.header("Range").orElse(""), RECEIVED) + 1)
                : OptionalInt.empty();
    }

    private Request upload(String method, String path, String type) {
        return account.request(method, UPLOAD + path + "?uploadType=" + type + "&fields=" + DriveFile.FIELDS);
    }

    private Reply uploadInPieces(Request opening, byte[] bytes) throws IOException {
        Reply opened = account.send(opening.with("X-Upload-Content-Type", BYTES));
        if (!opened.isSuccess()) {
            return opened;
        }
        String session = opened.header("Location").orElseThrow(RetryableException::garbled);
        return ChunkedUpload.upload(account.follow("PUT", session, UPLOAD), bytes, this);
    }

    private static Request inTwoParts(Request request, byte[] description, byte[] bytes) {
        // Random, so that no save can hold it.
        String boundary = UUID.randomUUID().toString();
        var body = new ByteArrayOutputStream();
        body.writeBytes(
                ("--" + boundary + "\r\nContent-Type: application/json; charset=UTF-8\r\n\r\n").getBytes(US_ASCII));
        body.writeBytes(description);
        body.writeBytes(("\r\n--" + boundary + "\r\nContent-Type: " + BYTES + "\r\n\r\n").getBytes(US_ASCII));
        body.writeBytes(bytes);
        body.writeBytes(("\r\n--" + boundary + "--").getBytes(US_ASCII));
        return request.sending("multipart/related; boundary=" + boundary, body.toByteArray());
    }

    private boolean holds(Reply uploaded, byte[] bytes) throws IOException {
        if (!DriveFile.of(bodyOf(uploaded)).revision().equals(DriveFile.revisionOf(bytes))) {
            throw RetryableException.unanswered("it does not hold what was sent");
        }
        return true;
    }

    private JsonReply bodyOf(Reply reply) throws IOException {
        if (!reply.isSuccess()) {
            throw failure(reply);
        }
        return JsonReply.in(reply);
    }

    /** Drive answers 403 to nearly everything, and gives the cause as a reason. */
    private IOException failure(Reply reply) {
        String reason = JsonReply.in(reply).at("error", "errors").items().stream()
                .map(error -> error.text("reason"))
                .findFirst()
                .orElse("");
        return switch (reason) {
            case "rateLimitExceeded", "userRateLimitExceeded", "dailyLimitExceeded" ->
                RetryableException.throttled(reply, reply.retryAfter());
            case "storageQuotaExceeded" -> account.failures().full();
            case "insufficientPermissions", "insufficientScopes" -> account.lacksPermission();
            default -> account.failures().of(reply, reason);
        };
    }

    private static boolean isAbsence(Reply reply) {
        return reply.status() == 404
                && JsonReply.in(reply).text("error", "code").equals("404");
    }

    private static String pathOf(String id) {
        return "/" + Addresses.escape(id);
    }
}
