package dev.kagari.core.game;

import dev.kagari.core.storage.Log;
import dev.kagari.core.storage.TaskRunner;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Saves for all of a wiring's open players when the program exits. Ctrl-C must not cost a player anything. */
public final class ShutdownHook {
    private static final int MOST_THREADS = 16;

    private final Set<DefaultKagari> open = ConcurrentHashMap.newKeySet();
    private final Thread hook;

    public ShutdownHook(TaskRunner tasks) {
        hook = new Thread(
                () -> Log.bestEffort(
                        "Kagari was closed meanwhile",
                        () -> tasks.forEach(watched(), MOST_THREADS, DefaultKagari::saveAtExit)),
                "kagari-exit");
    }

    public void install() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    public void remove() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The program is already exiting, and the hook will find nothing to do.
        }
    }

    public List<DefaultKagari> watched() {
        return List.copyOf(open);
    }

    void watch(DefaultKagari kagari) {
        open.add(kagari);
    }

    void forget(DefaultKagari kagari) {
        open.remove(kagari);
    }
}
