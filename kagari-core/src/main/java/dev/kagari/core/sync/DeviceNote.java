package dev.kagari.core.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.backport.Hex;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Stored;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.save.Ids;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Log;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a device notes in its own store once it has synced: that it has, and its random ID. Until then, an empty slot
 * there may only be one that has not arrived.
 */
final class DeviceNote {
    private final BackendHandle local;
    private final Key player;
    private final Key key;
    private volatile boolean isRead;
    private volatile boolean isNew;
    private volatile boolean hadNoSaves;
    private volatile @Nullable String id;

    DeviceNote(BackendHandle local, PlayerKeys keys, String remoteName) {
        this.local = local;
        player = keys.prefix();
        key = keys.synced().child(PlayerKeys.segment(remoteName));
    }

    /** Does nothing once it has succeeded. */
    void read() throws IOException {
        if (isRead) {
            return;
        }
        hadNoSaves = local.list(player).stream().noneMatch(held -> held.name().endsWith(".save"));
        Optional<Stored> note = local.read(key);
        isNew = note.isEmpty();
        id = note.map(stored -> new String(stored.bytes(), UTF_8).strip())
                .filter(text -> text.matches("[0-9a-f]{16}"))
                .orElse(null);
        isRead = true;
    }

    /** Whether it has never synced. */
    boolean isNew() {
        return isNew;
    }

    boolean hadNoSaves() {
        return hadNoSaves;
    }

    Optional<String> id() {
        return Optional.ofNullable(id);
    }

    void noteRound() {
        isNew = false;
        if (id == null) {
            String fresh = Hex.of(Ids.next());
            Log.bestEffort("The next launch will count as the first", () -> {
                local.write(key, (fresh + "\n").getBytes(UTF_8));
                id = fresh;
            });
        }
    }
}
