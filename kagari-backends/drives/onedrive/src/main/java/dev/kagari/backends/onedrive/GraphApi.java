package dev.kagari.backends.onedrive;

import dev.kagari.api.Value;
import dev.kagari.backends.drives.Account;
import dev.kagari.backends.drives.ChunkedUpload;
import dev.kagari.backends.drives.JsonReply;
import dev.kagari.backends.remote.Addresses;
import dev.kagari.backends.remote.Reply;
import dev.kagari.backends.remote.Request;
import dev.kagari.backends.remote.RetryableException;
import dev.kagari.backends.remote.ServiceErrors;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;

/** The calls of Microsoft Graph on the game's folder. Each is one attempt. */
final class GraphApi implements ChunkedUpload.Session {
    private static final String DRIVE = "https://graph.microsoft.com/v1.0/me/drive";
    private static final String FOLDER = DRIVE + "/special/approot";
    private static final String ON_CLASH = "@microsoft.graph.conflictBehavior";
    private static final int LARGEST_SIMPLE_UPLOAD = 4_000_000;
    private static final int MOST_REDIRECTS = 3;
    private static final Pattern MISSING = Pattern.compile("([0-9]{1,9})-[0-9]*");

    private final Account account;
    private volatile boolean folderExists;

    GraphApi(Account account) {
        this.account = account;
    }

    static String byName(String name) {
        return FOLDER + ":/" + Addresses.escape(name) + ":";
    }

    static String byId(String id) {
        return DRIVE + "/items/" + Addresses.escape(id);
    }

    Optional<JsonReply> describe(String item) throws IOException {
        Reply reply = call(account.request("GET", item.replaceFirst(":$", "")));
        if (isAbsence(reply)) {
            return Optional.empty();
        }
        JsonReply described = bodyOf(reply);
        described.neededText("id");
        return Optional.of(described);
    }

    /** The bytes are on another host, which must not be sent the token. */
    byte[] download(JsonReply item) throws IOException {
        Optional<String> link = item.optionalText("@microsoft.graph.downloadUrl");
        Reply reply = link.isPresent()
                ? fetch(link.get())
                : call(account.request("GET", byId(item.text("id")) + "/content")
                        .forValue());
        for (int hops = 0; reply.status() / 100 == 3 && hops < MOST_REDIRECTS; hops++) {
            reply = fetch(reply.header("Location").orElseThrow(RetryableException::garbled));
        }
        if (reply.status() != 200) {
            throw isLapse(reply) ? RetryableException.undelivered("its link to a save had expired") : failure(reply);
        }
        return reply.body();
    }

    /**
     * Returns the item, or nothing if it is not as expected.
     *
     * @param tag the tag that the item must have, if any
     */
    Optional<JsonReply> upload(String item, byte[] bytes, boolean replace, Optional<String> tag) throws IOException {
        String onClash = replace ? "replace" : "fail";
        boolean large = bytes.length > LARGEST_SIMPLE_UPLOAD;
        Request request = large
                ? account.request("POST", item + "/createUploadSession")
                        .sending(
                                JsonReply.TYPE,
                                JsonReply.write(Map.of("item", Value.fields(Map.of(ON_CLASH, Value.of(onClash))))))
                : account.request("PUT", item + "/content?" + ON_CLASH + "=" + onClash)
                        .sending("application/octet-stream", bytes);
        Reply reply = call(tag.isPresent() ? request.with("If-Match", tag.get()) : request);
        if (large && reply.isSuccess()) {
            reply = ChunkedUpload.upload(
                    account.followSigned("PUT", JsonReply.in(reply).neededText("uploadUrl")), bytes, this);
        }
        boolean clash = reply.status() == 409
                && Set.of("nameAlreadyExists", "upload_name_conflict").contains(codeOf(reply));
        if (clash || reply.status() == 412 || (tag.isPresent() && isAbsence(reply))) {
            return Optional.empty();
        }
        return Optional.of(bodyOf(reply));
    }

    void delete(String id) throws IOException {
        Reply reply = call(account.request("DELETE", byId(id)));
        if (reply.status() != 204 && !isAbsence(reply)) {
            throw failure(reply);
        }
    }

    /** One page of the folder, or nothing if the link to it is no longer good. */
    Optional<JsonReply> children(String link) throws IOException {
        Reply reply = call(
                link.isEmpty()
                        ? account.request("GET", FOLDER + "/children?$top=999&$select=name,file")
                        : account.follow("GET", link, DRIVE));
        return reply.status() == 410 && !link.isEmpty() ? Optional.empty() : Optional.of(bodyOf(reply));
    }

    @Override
    public Reply send(Request piece) throws IOException {
        Reply reply = account.sendWithoutToken(piece);
        if (isLapse(reply) || reply.status() == 416) {
            throw RetryableException.undelivered("it dropped an upload");
        }
        return reply;
    }

    @Override
    public OptionalInt nextOffset(Reply reply) throws RetryableException {
        if (reply.status() != 202) {
            return OptionalInt.empty();
        }
        JsonReply missing = JsonReply.in(reply).neededItems("nextExpectedRanges").stream()
                .findFirst()
                .orElseThrow(RetryableException::garbled);
        return OptionalInt.of(ChunkedUpload.offsetIn(missing.text(), MISSING));
    }

    /** The folder is made when it is first asked for, and any other first call may be refused. */
    private Reply call(Request request) throws IOException {
        if (!folderExists) {
            bodyOf(account.send(account.request("GET", FOLDER))).neededText("id");
            folderExists = true;
        }
        return account.send(request);
    }

    private Reply fetch(String signedLink) throws IOException {
        return account.sendWithoutToken(account.followSigned("GET", signedLink).forValue());
    }

    private JsonReply bodyOf(Reply reply) throws IOException {
        if (!reply.isSuccess()) {
            throw failure(reply);
        }
        return JsonReply.in(reply);
    }

    private IOException failure(Reply reply) {
        String code = codeOf(reply);
        if (reply.status() == 503 || code.equals("activityLimitReached")) {
            return RetryableException.throttled(reply, reply.retryAfter());
        } else if (code.equals("quotaLimitReached")) {
            return account.failures().full();
        } else if (reply.status() == 409 || reply.status() == 423) {
            return RetryableException.contended();
        } else if (reply.status() == 403) {
            return account.failures()
                    .denied(
                            reply + ServiceErrors.aside(code),
                            "If every call fails, add Files.ReadWrite to \"scope\", and sign in again.");
        } else if (isAbsence(reply) && folderExists) {
            // The player may have deleted the folder, which asking for it makes anew.
            folderExists = false;
            return RetryableException.undelivered("it cannot find the game's folder");
        }
        return account.failures().of(reply, code);
    }

    /** A signed address says nothing of the player's sign-in or of the file, only that it is itself no longer good. */
    private static boolean isLapse(Reply reply) {
        return Set.of(401, 403, 404, 410).contains(reply.status());
    }

    private static boolean isAbsence(Reply reply) {
        return reply.status() == 404 && codeOf(reply).equals("itemNotFound");
    }

    private static String codeOf(Reply reply) {
        return JsonReply.in(reply).text("error", "code");
    }
}
