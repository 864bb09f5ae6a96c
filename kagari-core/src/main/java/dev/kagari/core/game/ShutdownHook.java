package dev.kagari.core.game;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Saves for all of a wiring's open players when the program exits. Ctrl-C must not cost a player anything. */
public final class ShutdownHook {
    private static final int MOST_THREADS = 16;

    private final Set<DefaultKagari> open = ConcurrentHashMap.newKeySet();
    private final Thread hook = new Thread(this::saveAll, "kagari-exit");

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

    private void saveAll() {
        var waiting = new ConcurrentLinkedQueue<>(open);
        Runnable save = () -> {
            for (DefaultKagari next = waiting.poll(); next != null; next = waiting.poll()) {
                next.saveAtExit();
            }
        };
        List<Thread> threads = Stream.generate(() -> new Thread(save, hook.getName()))
                .limit(Math.min(waiting.size(), MOST_THREADS))
                .toList();
        threads.forEach(Thread::start);
        threads.forEach(Uninterruptibles::joinUninterruptibly);
    }
}
