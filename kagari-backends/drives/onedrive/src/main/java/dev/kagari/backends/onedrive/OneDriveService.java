package dev.kagari.backends.onedrive;

import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.backends.drives.CreatedFiles;
import dev.kagari.backends.drives.FileNames;
import dev.kagari.backends.drives.JsonReply;
import dev.kagari.backends.remote.RemoteService;
import dev.kagari.backends.remote.RetryableException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file in the app's folder for each key, with the tag of its content as the revision. */
final class OneDriveService implements RemoteService {
    private final GraphApi graph;
    private final CreatedFiles created;

    OneDriveService(GraphApi graph, CreatedFiles created) {
        this.graph = graph;
        this.created = created;
    }

    /** The tag is taken before the bytes, so that a race gives a needless conflict and never a lost write. */
    @Override
    public Optional<Stored> read(Key key) throws IOException {
        Optional<JsonReply> item = find(key);
        return item.isEmpty()
                ? Optional.empty()
                : Optional.of(new Stored(graph.download(item.get()), revisionOf(item.get())));
    }

    @Override
    public boolean has(Key key) throws IOException {
        return find(key).isPresent();
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, @Nullable Revision expected) throws IOException {
        Optional<JsonReply> written = expected == null || expected.equals(Revision.ABSENT)
                ? graph.upload(GraphApi.byName(FileNames.of(key)), bytes, expected == null, Optional.empty())
                : update(key, bytes, expected);
        if (written.isEmpty()) {
            return new WriteResult.Conflict();
        }
        created.remember(key, written.get().neededText("id"));
        if (written.get().has("cTag")) {
            return new WriteResult.Written(revisionOf(written.get()));
        }
        // The end of an upload session may leave the tags out.
        return new WriteResult.Written(read(key)
                .filter(stored -> Arrays.equals(stored.bytes(), bytes))
                .orElseThrow(() -> RetryableException.unanswered("it does not hold what was sent"))
                .revision());
    }

    /** Microsoft documents no condition for a simple upload, and checks that of a large one only as it begins. */
    @Override
    public boolean isAtomic() {
        return false;
    }

    @Override
    public void delete(Key key) throws IOException {
        Optional<JsonReply> item = find(key);
        if (item.isPresent()) {
            graph.delete(item.get().text("id"));
            created.forget(key, item.get().text("id"));
        }
    }

    @Override
    public Page list(Key prefix, String cursor) throws IOException {
        Optional<JsonReply> page = graph.children(cursor);
        if (page.isEmpty()) {
            return Page.START_OVER;
        }
        List<Key> keys = page.get().neededItems("value").stream()
                .filter(item -> item.has("file"))
                .flatMap(file -> FileNames.keyOfAnyCase(file.text("name")).stream())
                .toList();
        return new Page(keys, page.get().optionalText("@odata.nextLink"));
    }

    @Override
    public Set<Key> latelyCreated() {
        return created.keys();
    }

    /** By ID, since by name the condition is ignored for a file that is gone. */
    private Optional<JsonReply> update(Key key, byte[] bytes, Revision expected) throws IOException {
        Optional<JsonReply> item = find(key);
        if (item.isEmpty() || !revisionOf(item.get()).equals(expected)) {
            return Optional.empty();
        }
        return graph.upload(
                GraphApi.byId(item.get().text("id")),
                bytes,
                true,
                Optional.of(item.get().neededText("eTag")));
    }

    private Optional<JsonReply> find(Key key) throws IOException {
        String name = FileNames.of(key);
        Optional<String> id = created.idOf(key);
        Optional<JsonReply> item = graph.describe(GraphApi.byName(name));
        if (item.isEmpty() && id.isPresent()) {
            item = graph.describe(GraphApi.byId(id.get()))
                    .filter(found -> !found.has("deleted") && found.text("name").equalsIgnoreCase(name));
            if (item.isEmpty()) {
                created.forget(key, id.get());
            }
        }
        if (item.isPresent() && item.get().has("folder")) {
            throw new IOException("The folder " + name + " on OneDrive is in the way of a save. Move it away.");
        }
        return item;
    }

    /** The eTag also changes when the file is only indexed or shared. */
    private static Revision revisionOf(JsonReply item) throws RetryableException {
        return new Revision(item.neededText(item.has("cTag") ? "cTag" : "eTag"));
    }
}
