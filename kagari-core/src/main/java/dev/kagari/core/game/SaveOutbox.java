package dev.kagari.core.game;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Slot;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Warning;
import dev.kagari.core.pipeline.Pipeline;
import dev.kagari.core.save.Envelope;
import dev.kagari.core.save.FullSave;
import dev.kagari.core.storage.StorageCall;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a game puts the saves that it makes under its lock, to send them once it has let go: sending runs the game's
 * camera, the timings and the listeners. Saves leave in the order in which they were made. One that is overtaken while
 * it waits for its camera goes without a thumbnail, since the camera may need the very thread that overtakes it.
 * Thread-safe.
 */
final class SaveOutbox {
    /** A save that has been made, and will be sent once. */
    static final class Item {
        private final @Nullable Slot slot;
        private volatile FullSave save;
        private boolean isSent;
        private @Nullable IOException failure;

        private Item(@Nullable Slot slot, FullSave save) {
            this.slot = slot;
            this.save = save;
        }
    }

    private final GameContext context;
    private final Pipeline pipeline;
    private final Queue<Item> autosaves = new ConcurrentLinkedQueue<>();
    private final Queue<Item> manualSaves = new ConcurrentLinkedQueue<>();
    private final ReentrantLock writing = new ReentrantLock();
    private volatile @Nullable Supplier<Thumbnail> camera;
    private volatile @Nullable Thumbnail lastPicture;

    SaveOutbox(GameContext context) {
        this.context = context;
        pipeline = context.store().autosaves().pipeline();
    }

    void useCamera(Supplier<Thumbnail> other) {
        camera = other;
    }

    boolean takesAutosaves() {
        return pipeline.takesAutosaves();
    }

    /** Under the game's lock. */
    Item prepare(FullSave autosave) {
        Thumbnail picture = autosave.envelope().status() == Envelope.Status.ORDINARY ? null : lastPicture;
        // An interim autosave is made on a thread that must not use the camera.
        var item = new Item(null, picture == null ? autosave : autosave.withThumbnail(picture));
        autosaves.add(item);
        return item;
    }

    /** Under the game's lock. */
    Item prepare(Slot slot, FullSave save) {
        context.store().requireWritable(slot);
        var item = new Item(slot, save);
        manualSaves.add(item);
        return item;
    }

    void send(Item autosave) {
        addThumbnail(autosave);
        commitUpTo(autosave);
    }

    /** The same, except that all the commits which a timing turns into one autosave cost one picture. */
    void sendSharingPicture(Item autosave) {
        Thumbnail picture = lastPicture;
        if (picture == null || !pipeline.isHoldingBack()) {
            send(autosave);
            return;
        }
        autosave.save = autosave.save.withThumbnail(picture);
        commitUpTo(autosave);
    }

    /** After a load, which the last picture does not show. */
    void forgetPicture() {
        lastPicture = null;
    }

    /** Takes the picture on this thread, and stores the manual save on another. */
    CompletableFuture<Void> writeInBackground(Item save) {
        addThumbnail(save);
        return context.tasks()
                .submit(() -> {
                    try {
                        store(save);
                        return save;
                    } catch (IOException e) {
                        context.listeners()
                                .warn(Warning.Kind.SAVE_FAILED, "The game was not saved. " + e.getMessage(), e);
                        throw e;
                    }
                })
                .thenAccept(stored -> {});
    }

    /** Returns once the manual save is stored. */
    void write(Item save) throws IOException {
        addThumbnail(save);
        store(save);
    }

    private void store(Item save) throws IOException {
        writing.lock();
        try {
            writeUpTo(save);
            if (save.failure != null) {
                throw save.failure;
            }
        } finally {
            writing.unlock();
        }
    }

    /** Sends all that wait, without asking the camera. */
    void sendAutosaves() {
        commitUpTo(null);
    }

    /** For closing: sends what other threads have made and not yet sent. Each of them hears if its save fails. */
    void sendUnsent() {
        sendAutosaves();
        GameLock.tryLocked(writing, StorageCall.LONG_TIMEOUT, () -> writeUpTo(null));
    }

    private synchronized void commitUpTo(@Nullable Item last) {
        for (Item item = next(autosaves, last); item != null; item = next(autosaves, last)) {
            pipeline.commit(item.save);
        }
    }

    private void writeUpTo(@Nullable Item last) {
        for (Item item = next(manualSaves, last); item != null; item = next(manualSaves, last)) {
            try {
                context.store().save(requireNonNull(item.slot), item.save);
            } catch (IOException e) {
                item.failure = e;
            } catch (RuntimeException | Error e) {
                item.failure = new IOException("The save failed: " + e, e);
            }
        }
    }

    private static @Nullable Item next(Queue<Item> queue, @Nullable Item last) {
        Item item = last != null && last.isSent ? null : queue.poll();
        if (item != null) {
            item.isSent = true;
        }
        return item;
    }

    private void addThumbnail(Item item) {
        Supplier<Thumbnail> pictures = camera;
        try {
            Thumbnail thumbnail = pictures == null ? null : pictures.get();
            if (thumbnail != null) {
                lastPicture = thumbnail;
                item.save = item.save.withThumbnail(thumbnail);
            }
        } catch (Throwable e) {
            context.listeners().warn(Warning.Kind.NO_THUMBNAIL, "The save has no thumbnail: " + e.getMessage());
        }
    }
}
