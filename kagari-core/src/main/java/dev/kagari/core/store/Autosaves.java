package dev.kagari.core.store;

import dev.kagari.api.Slot;
import dev.kagari.api.SlotEntry;
import dev.kagari.api.storage.Backend;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.save.Save;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** The automatic slots: a queue that the game's thread adds to, in front of the shelf. Thread-safe. */
public final class Autosaves {
    /** An autosave that is not stored yet. It is compared by identity. */
    private static final class Pending implements Rotation.Item {
        private final Save save;
        private final Content content;

        Pending(Save save) {
            this.save = save;
            this.content = new Content.Sound(save.envelope());
        }

        @Override
        public Content content() {
            return content;
        }
    }

    private final Shelf shelf;
    private final int keep;
    private final SaveEncoder encoder;
    private final List<Pending> queue = new ArrayList<>();

    // Fair, so that a game that commits without pause cannot keep a load waiting.
    private final Lock shelfLock = new ReentrantLock(true);

    public Autosaves(Backend backend, Namespace namespace, int keep, SaveEncoder encoder) {
        this.encoder = encoder;
        this.shelf = new Shelf(backend, namespace, keep, encoder);
        this.keep = keep;
    }

    /** Queues a save without touching storage. The queue holds only what the shelf would keep. */
    void enqueue(Save save) {
        synchronized (queue) {
            queue.add(new Pending(save));
            if (queue.size() > keep) {
                queue.removeAll(Rotation.of(queue, keep).expired());
            }
        }
    }

    boolean areWanted() {
        return keep > 0;
    }

    boolean hasPending() {
        synchronized (queue) {
            return !queue.isEmpty();
        }
    }

    /** Stores what is queued, oldest first. What fails stays queued. */
    void drain() throws IOException {
        for (Pending next : pending()) {
            locked(() -> {
                if (pending().contains(next)) {
                    shelf.add(next.save);
                    forget(next);
                }
                return next;
            });
        }
    }

    List<SlotEntry> list() throws IOException {
        var entries = new ArrayList<SlotEntry>();
        locked(this::slots)
                .forEach((slot, item) -> item.content().listedAs(slot).ifPresent(entries::add));
        return entries;
    }

    Optional<byte[]> read(Slot slot) throws IOException {
        return locked(() -> {
            Rotation.Item item = slots().get(slot);
            if (item instanceof Pending pending) {
                return Optional.of(encoder.encode(pending.save));
            }
            return item instanceof Shelf.Entry entry ? shelf.read(entry) : Optional.empty();
        });
    }

    void delete(Slot slot) throws IOException {
        locked(() -> {
            Rotation.Item item = slots().get(slot);
            if (item instanceof Pending pending) {
                forget(pending);
            } else if (item instanceof Shelf.Entry entry) {
                shelf.delete(slot, entry);
            }
            return slot;
        });
    }

    /** Keeps bytes as an earlier save until the player deletes them. */
    void setAside(byte[] bytes) throws IOException {
        locked(() -> {
            shelf.pin(bytes);
            return bytes;
        });
    }

    private Map<Slot, Rotation.Item> slots() throws IOException {
        var items = new ArrayList<Rotation.Item>(shelf.entries());
        items.addAll(pending());
        return Rotation.of(items, keep).slots();
    }

    private List<Pending> pending() {
        synchronized (queue) {
            return List.copyOf(queue);
        }
    }

    private void forget(Pending pending) {
        synchronized (queue) {
            queue.remove(pending);
        }
    }

    @FunctionalInterface
    private interface ShelfWork<T> {
        T run() throws IOException;
    }

    private <T> T locked(ShelfWork<T> work) throws IOException {
        shelfLock.lock();
        try {
            return work.run();
        } finally {
            shelfLock.unlock();
        }
    }
}
