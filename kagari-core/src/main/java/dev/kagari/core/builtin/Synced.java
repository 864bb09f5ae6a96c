package dev.kagari.core.builtin;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.wiring.Setting;
import java.util.List;

/** {@code synced}. It only declares the settings: core builds it for each player, from the two backends that they name. */
public final class Synced implements BackendProvider {
    public static final String NAME = "synced";
    public static final Setting<String> LOCAL = Setting.text("local", "The backend that the game reads and writes.");
    public static final Setting<String> REMOTE = Setting.text("remote", "The backend that the player's devices share.");
    public static final Setting<Integer> EVERY = Setting.integer(
                    "everySeconds", "How often to look for other devices' saves while the game runs.", 1, 86_400)
            .orElse(300);
    public static final Setting<Integer> WAIT = Setting.integer(
                    "waitSeconds",
                    "How long quitting, and a new device's first look at its slots, may wait for the remote.",
                    0,
                    600)
            .orElse(5);

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "Works on a local backend, and keeps a remote one in step in the background.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(LOCAL, REMOTE, EVERY, WAIT);
    }

    @Override
    public Backend open(Context context) {
        throw new IllegalArgumentException(
                "It stores nothing itself. Name \"%s\" or \"%s\".".formatted(context.get(LOCAL), context.get(REMOTE)));
    }
}
