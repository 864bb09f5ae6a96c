package dev.kagari.core.wiring;

import dev.kagari.api.wiring.Provider;
import dev.kagari.api.wiring.Setting;
import java.util.List;

/** What a wiring may set for a {@code synced} store. */
final class SyncedSettings implements Provider {
    static final String TYPE = "synced";
    static final Setting<String> LOCAL = Setting.text("local", "The backend that the game reads and writes.");
    static final Setting<String> REMOTE = Setting.text("remote", "The backend that the player's devices share.");
    static final Setting<Integer> EVERY = Setting.integer(
                    "everySeconds", "How often to look for other devices' saves while the game runs.", 1, 86_400)
            .orElse(300);
    static final Setting<Integer> WAIT = Setting.integer(
                    "waitSeconds",
                    "How long quitting, and a launch's first look at its slots, may wait for the remote.",
                    0,
                    600)
            .orElse(5);

    @Override
    public String name() {
        return TYPE;
    }

    @Override
    public String description() {
        return "Works on a local backend, and keeps a remote one in step in the background.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(LOCAL, REMOTE, EVERY, WAIT);
    }
}
