package dev.kagari.backends.drives;

import dev.kagari.api.Value;
import dev.kagari.api.storage.Key;
import dev.kagari.backends.remote.RemoteService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The IDs of the files that this device created last. A drive finds a new file by its ID at once, and by its name only
 * some time later, when the game may already have been restarted. They are hints, and always checked. Thread-safe.
 */
public final class CreatedFiles {
    private static final int MOST = 64;

    private final Path file;
    private final Map<Key, String> ids = new LinkedHashMap<>();

    CreatedFiles(Path file) {
        this.file = file;
        try {
            for (JsonReply entry : PrivateFiles.read(file)
                    .map(JsonReply::parse)
                    .map(json -> json.at("files").items())
                    .orElse(List.of())) {
                RemoteService.keyAt(entry.text("key"))
                        .ifPresent(key -> entry.optionalText("id").ifPresent(id -> ids.put(key, id)));
            }
        } catch (IOException e) {
            note(e);
        }
    }

    public synchronized Optional<String> idOf(Key key) {
        return Optional.ofNullable(ids.get(key));
    }

    public synchronized Set<Key> keys() {
        return Set.copyOf(ids.keySet());
    }

    public synchronized void remember(Key key, String id) {
        if (!id.equals(ids.get(key))) {
            ids.remove(key);
            ids.put(key, id);
            while (ids.size() > MOST) {
                ids.remove(ids.keySet().iterator().next());
            }
            store();
        }
    }

    public synchronized void forget(Key key, String id) {
        if (ids.remove(key, id)) {
            store();
        }
    }

    private void store() {
        Path dataFolder = file.resolveSibling("..").normalize();
        if (!Files.isDirectory(dataFolder)) {
            // A data folder that has disappeared must not come back as an empty one.
            return;
        }
        Value[] entries = ids.entrySet().stream()
                .map(entry ->
                        Value.fields(Map.of("key", Value.of(entry.getKey().path()), "id", Value.of(entry.getValue()))))
                .toArray(Value[]::new);
        try {
            PrivateFiles.replace(file, JsonReply.write(Map.of("files", Value.items(entries))));
        } catch (IOException e) {
            note(e);
        }
    }

    private static void note(IOException failure) {
        System.getLogger("dev.kagari").log(System.Logger.Level.DEBUG, "Could not keep the IDs of new files", failure);
    }
}
