package dev.kagari.core.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.storage.Key;
import dev.kagari.core.player.PlayerKeys;
import dev.kagari.core.storage.BackendHandle;
import dev.kagari.core.storage.TaskRunner;
import java.io.IOException;
import java.util.List;

/** Until a device has once been level with the remote, an empty slot there may only be one that has not arrived. */
public final class FirstContact {
    private final BackendHandle local;
    private final Key player;
    private final Key marker;
    private volatile boolean isAwaited;
    private volatile boolean hadNoSaves;

    public FirstContact(BackendHandle local, PlayerKeys namespace, String remoteName) {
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

    void made() {
        if (isAwaited) {
            isAwaited = false;
            try {
                local.write(marker, "This device has been level with the remote.\n".getBytes(UTF_8));
            } catch (IOException e) {
                TaskRunner.LOG.log(System.Logger.Level.DEBUG, "The next launch will count as the first", e);
            }
        }
    }
}
