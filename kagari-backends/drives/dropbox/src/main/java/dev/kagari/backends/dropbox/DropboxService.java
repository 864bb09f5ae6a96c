package dev.kagari.backends.dropbox;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.Value;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.backends.drives.Account;
import dev.kagari.backends.drives.FileNames;
import dev.kagari.backends.drives.JsonReply;
import dev.kagari.backends.remote.Network;
import dev.kagari.backends.remote.RemoteService;
import dev.kagari.backends.remote.Reply;
import dev.kagari.backends.remote.Request;
import dev.kagari.backends.remote.RetryableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file in the app's folder for each key, with its {@code rev} as the revision. */
final class DropboxService implements RemoteService {
    private static final String API = "https://api.dropboxapi.com/2/files/";
    private static final String CONTENT = "https://content.dropboxapi.com/2/files/";
    private static final Pattern REV = Pattern.compile("[0-9a-f]{9,128}");
    private static final int PAGE = 1000;

    private final Account account;
    // Dropbox throttles writes that overlap, and equal listings that do.
    private final ReentrantLock writing = new ReentrantLock(true);
    private final ReentrantLock listing = new ReentrantLock(true);

    DropboxService(Account account) {
        this.account = account;
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        Reply reply =
                account.send(content("download", Map.of("path", pathOf(key))).forValue());
        if (reply.status() == 409 && tagsOf(reply).equals("path/not_found")) {
            return Optional.empty();
        } else if (!reply.isSuccess()) {
            throw failure(reply);
        }
        JsonReply file =
                JsonReply.parse(reply.header("Dropbox-API-Result").orElse("").getBytes(UTF_8));
        return Optional.of(new Stored(reply.body(), revisionOf(file, reply.body())));
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, @Nullable Revision expected) throws IOException {
        if (expected != null
                && !expected.equals(Revision.ABSENT)
                && !REV.matcher(expected.token()).matches()) {
            // No file has such a revision, and Dropbox would call it a bad argument.
            return new WriteResult.Conflict();
        }
        Map<String, Value> arguments = Map.of(
                "path", pathOf(key),
                "mode", modeFor(expected),
                "autorename", Value.of(false),
                "mute", Value.of(true),
                // Without it, an update of a deleted file succeeds, and equal bytes never conflict.
                "strict_conflict", Value.of(expected != null));
        Reply reply = inTurn(writing, content("upload", arguments).sending("application/octet-stream", bytes));
        if (reply.isSuccess()) {
            return new WriteResult.Written(revisionOf(JsonReply.in(reply), bytes));
        } else if (reply.status() == 409 && tagsOf(reply).equals("path/conflict/file")) {
            return new WriteResult.Conflict();
        }
        throw failure(reply);
    }

    @Override
    public boolean isAtomic() {
        return true;
    }

    @Override
    public void delete(Key key) throws IOException {
        Reply reply = inTurn(writing, call("delete_v2", Map.of("path", pathOf(key))));
        boolean gone = reply.isSuccess()
                ? JsonReply.in(reply).has("metadata")
                : reply.status() == 409 && tagsOf(reply).equals("path_lookup/not_found");
        if (!gone) {
            throw failure(reply);
        }
    }

    @Override
    public Page list(Key prefix, String cursor) throws IOException {
        Reply reply = inTurn(
                listing,
                cursor.isEmpty()
                        ? call("list_folder", Map.of("path", Value.of(""), "limit", Value.of(PAGE)))
                        : call("list_folder/continue", Map.of("cursor", Value.of(cursor))));
        if (reply.status() == 409 && tagsOf(reply).equals("reset")) {
            return Page.START_OVER;
        }
        JsonReply page = JsonReply.in(reply);
        if (!reply.isSuccess() || !page.has("has_more")) {
            throw failure(reply);
        }
        List<Key> keys = page.neededItems("entries").stream()
                .filter(entry -> entry.text(".tag").equals("file"))
                .flatMap(file -> FileNames.keyOfAnyCase(file.text("name")).stream())
                .toList();
        return new Page(keys, page.isTrue("has_more") ? Optional.of(page.neededText("cursor")) : Optional.empty());
    }

    private Request call(String route, Map<String, Value> arguments) throws IOException {
        return account.request("POST", API + route).sending(JsonReply.TYPE, JsonReply.write(arguments));
    }

    /** The header may hold only ASCII, as keys and revisions do. */
    private Request content(String route, Map<String, Value> arguments) throws IOException {
        return account.request("POST", CONTENT + route)
                .with("Dropbox-API-Arg", new String(JsonReply.write(arguments), US_ASCII));
    }

    /** Taking turns is only polite, so a call does not wait long behind one that hangs. */
    private Reply inTurn(ReentrantLock turn, Request request) throws IOException {
        try {
            boolean taken = turn.tryLock(account.timeout().toMillis() / 2, TimeUnit.MILLISECONDS);
            try {
                return account.send(request);
            } finally {
                if (taken) {
                    turn.unlock();
                }
            }
        } catch (InterruptedException e) {
            throw Network.interrupted();
        }
    }

    private IOException failure(Reply reply) {
        String tags = tagsOf(reply);
        String last = tags.substring(tags.lastIndexOf('/') + 1);
        if (reply.status() == 429 || last.equals("too_many_write_operations")) {
            return RetryableException.throttled(
                    reply,
                    reply.retryAfter()
                            .or(() -> Reply.seconds(JsonReply.in(reply).text("error", "retry_after"))));
        }
        return switch (last) {
            case "insufficient_space" -> account.failures().full();
            case "payload_too_large" -> account.failures().tooLarge();
            case "no_write_permission", "restricted_content" ->
                account.failures().denied(last, "Check the account.");
            case "folder", "not_file", "file_ancestor" ->
                new IOException("Something in the game's folder on Dropbox is in the way of a save. Move it away.");
            default -> account.failures().of(reply, last);
        };
    }

    /** The nested tags of an error, joined by slashes. Its summary looks the same, but is not to be relied on. */
    private static String tagsOf(Reply reply) {
        var tags = new ArrayList<String>();
        JsonReply error = reply.isSuccess()
                ? JsonReply.parse(new byte[0])
                : JsonReply.in(reply).at("error");
        for (String tag = error.text(".tag"); !tag.isEmpty(); tag = error.text(".tag")) {
            tags.add(tag);
            error = error.at(error.has("reason") ? "reason" : tag);
        }
        return String.join("/", tags);
    }

    private static Value modeFor(@Nullable Revision expected) {
        if (expected == null) {
            return Value.of("overwrite");
        }
        return expected.equals(Revision.ABSENT)
                ? Value.of("add")
                : Value.fields(Map.of(".tag", Value.of("update"), "update", Value.of(expected.token())));
    }

    private static Revision revisionOf(JsonReply file, byte[] bytes) throws RetryableException {
        if (!file.text("size").equals(Integer.toString(bytes.length))
                || !REV.matcher(file.text("rev")).matches()) {
            throw RetryableException.garbled();
        }
        return new Revision(file.text("rev"));
    }

    private static Value pathOf(Key key) throws IOException {
        return Value.of("/" + FileNames.of(key));
    }
}
