package dev.kagari.backends.gdrive;

import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.Stored;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.backends.drives.CreatedFiles;
import dev.kagari.backends.drives.FileNames;
import dev.kagari.backends.remote.RemoteService;
import dev.kagari.backends.remote.RetryableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A file for each key, on a drive that has no conditions, lets names repeat, and is slow to find new files. Of several
 * files of one name the last written counts, so a later write is never hidden by an earlier one. The others stay until
 * the key is deleted, since another device may be writing to one.
 */
final class GoogleDriveService implements RemoteService {
    private static final int MOST_PAGES_FOR_A_NAME = 20;

    private final DriveApi api;
    private final CreatedFiles created;
    private final RecentListing listing;
    /** The IDs of creates that are not known to have ended. With the same ID, a retry can make no second file. */
    private final Map<Key, String> reserved = new ConcurrentHashMap<>();

    GoogleDriveService(DriveApi api, CreatedFiles created, RecentListing listing) {
        this.listing = listing;
        this.api = api;
        this.created = created;
    }

    @Override
    public Optional<Stored> read(Key key) throws IOException {
        List<DriveFile> found = search(key);
        if (found.size() == 1 && idsOf(key, found).size() == 1) {
            // The usual case, in which a download that matches shows that the search was up to date.
            Optional<Stored> stored = download(found.get(0));
            if (stored.isPresent()
                    && stored.get().revision().equals(found.get(0).revision())) {
                return stored;
            }
        }
        Optional<DriveFile> newest = newest(key, found);
        return newest.isEmpty() ? Optional.empty() : Optional.of(checkedDownload(newest.get()));
    }

    @Override
    public boolean has(Key key) throws IOException {
        return newest(key, search(key)).isPresent();
    }

    @Override
    public WriteResult write(Key key, byte[] bytes, @Nullable Revision expected) throws IOException {
        Optional<List<DriveFile>> listed = listing.take(FileNames.of(key)).filter(any -> expected == null);
        Optional<DriveFile> current = newest(key, listed.isPresent() ? listed.get() : search(key));
        if (expected != null
                && !expected.equals(current.map(DriveFile::revision).orElse(Revision.ABSENT))) {
            return new WriteResult.Conflict();
        }
        if (!(current.isPresent() ? api.replace(current.get().id(), bytes) : create(key, bytes))) {
            throw RetryableException.contended();
        }
        return new WriteResult.Written(DriveFile.revisionOf(bytes));
    }

    @Override
    public boolean isAtomic() {
        return false;
    }

    @Override
    public void delete(Key key) throws IOException {
        List<DriveFile> listed = listing.take(FileNames.of(key)).orElse(List.of());
        boolean isOneFile = listed.size() == 1 && idsOf(key, listed).size() == 1;
        // Oldest first, so that a delete which stops halfway brings no older value back.
        for (DriveFile copy : isOneFile ? listed : copies(key, search(key))) {
            api.delete(copy.id());
            created.forget(key, copy.id());
        }
        reserved.remove(key);
    }

    @Override
    public Page list(Key prefix, String cursor) throws IOException {
        DriveApi.Found found = api.search(null, cursor);
        if (cursor.isEmpty() && found.next().isEmpty()) {
            listing.replace(found.files());
        }
        return new Page(
                found.files().stream()
                        .flatMap(file -> FileNames.keyOf(file.name()).stream())
                        .toList(),
                found.next());
    }

    @Override
    public Set<Key> latelyCreated() {
        return created.keys();
    }

    private boolean create(Key key, byte[] bytes) throws IOException {
        String id = reserved.get(key);
        if (id == null) {
            id = api.reserveId();
            reserved.put(key, id);
        }
        boolean made = api.create(id, FileNames.of(key), bytes);
        adopt(key, id);
        return made;
    }

    private void adopt(Key key, String id) {
        created.remember(key, id);
        reserved.remove(key, id);
    }

    private Optional<Stored> download(DriveFile file) throws IOException {
        return api.download(file.id()).map(bytes -> new Stored(bytes, DriveFile.revisionOf(bytes)));
    }

    private Stored checkedDownload(DriveFile file) throws IOException {
        Stored stored = download(file).orElseThrow(RetryableException::contended);
        // Other bytes are right only if the file has been written since it was described.
        if (!stored.revision().equals(file.revision())
                && api.describe(file.id()).equals(Optional.of(file))) {
            throw RetryableException.garbled();
        }
        return stored;
    }

    private List<DriveFile> search(Key key) throws IOException {
        String name = FileNames.of(key);
        var files = new LinkedHashMap<String, DriveFile>();
        Optional<String> next = Optional.of("");
        for (int page = 0; next.isPresent(); page++) {
            if (page == MOST_PAGES_FOR_A_NAME) {
                throw RetryableException.garbled();
            }
            DriveApi.Found found = api.search(name, next.get());
            found.files().stream().filter(file -> file.name().equals(name)).forEach(file -> files.put(file.id(), file));
            next = found.next();
        }
        return List.copyOf(files.values());
    }

    private Set<String> idsOf(Key key, List<DriveFile> found) {
        var ids = new LinkedHashSet<String>();
        found.forEach(file -> ids.add(file.id()));
        created.idOf(key).ifPresent(ids::add);
        Optional.ofNullable(reserved.get(key)).ifPresent(ids::add);
        return ids;
    }

    /** The key's files as they are now, oldest first. */
    private List<DriveFile> copies(Key key, List<DriveFile> found) throws IOException {
        String name = FileNames.of(key);
        Optional<String> known = created.idOf(key);
        var copies = new ArrayList<DriveFile>();
        for (String id : idsOf(key, found)) {
            Optional<DriveFile> file =
                    api.describe(id).filter(described -> described.name().equals(name));
            file.ifPresent(copies::add);
            if (file.isPresent() && id.equals(reserved.get(key))) {
                adopt(key, id);
            } else if (file.isEmpty() && known.equals(Optional.of(id))) {
                created.forget(key, id);
            }
        }
        copies.sort(DriveFile.OLDEST_FIRST);
        return copies;
    }

    private Optional<DriveFile> newest(Key key, List<DriveFile> found) throws IOException {
        return copies(key, found).stream().max(DriveFile.OLDEST_FIRST);
    }
}
