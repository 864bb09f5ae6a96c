package dev.kagari.core.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.storage.Key;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.Log;
import java.io.IOException;
import java.util.List;

/** Until a device has synced once, an empty slot there may only be one that has not arrived. */
final class FirstSync {
    private final BackendHandle local;
    private final Key player;
    private final Key marker;
    private volatile boolean isAwaited;
    private volatile boolean hadNoSaves;

    FirstSync(BackendHandle local, PlayerKeys namespace, String remoteName) {
        this.local = local;
        player = namespace.prefix();
        marker = namespace.synced().child(PlayerKeys.segment(remoteName));
    }

    void open() throws IOException {
        List<Key> keys = local.list(player);
        hadNoSaves = keys.stream().noneMatch(key -> key.name().endsWith(".save"));
        isAwaited = !keys.contains(marker);
    }

    boolean isAwaited() {
        return isAwaited;
    }

    boolean hadNoSaves() {
        return hadNoSaves;
    }

    void done() {
        if (isAwaited) {
            isAwaited = false;
            try {
                local.write(marker, "This device has been level with the remote.\n".getBytes(UTF_8));
            } catch (IOException e) {
                Log.debug("The next launch will count as the first", e);
            }
        }
    }
}
