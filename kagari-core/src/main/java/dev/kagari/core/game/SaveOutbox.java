package dev.kagari.core.game;

import dev.kagari.api.Slot;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Warning;
import dev.kagari.core.pipeline.Pipeline;
import dev.kagari.core.save.FullSave;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a game puts the saves that it makes under its lock, to send them once it has let go: sending runs the game's
 * camera, the timings and the listeners. Thread-safe.
 */
final class SaveOutbox {
    private final GameContext context;
    private final Pipeline pipeline;
    private final AtomicReference<@Nullable FullSave> unsent = new AtomicReference<>();
    private volatile @Nullable Supplier<Thumbnail> camera;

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

    /** Under the game's lock. Closing sends the autosave if its own thread has not done so by then. */
    FullSave prepare(FullSave autosave) {
        unsent.set(autosave);
        return autosave;
    }

    void send(FullSave autosave) {
        pipeline.commit(withThumbnail(autosave));
        unsent.compareAndSet(autosave, null);
    }

    /** Without a thumbnail, since a camera may need the game's own thread. */
    void sendUnsent() {
        FullSave autosave = unsent.getAndSet(null);
        if (autosave != null) {
            pipeline.commit(autosave);
        }
    }

    void save(Slot slot, FullSave save) throws IOException {
        context.store().save(slot, withThumbnail(save));
    }

    private FullSave withThumbnail(FullSave save) {
        Supplier<Thumbnail> pictures = camera;
        try {
            Thumbnail thumbnail = pictures == null ? null : pictures.get();
            return thumbnail == null ? save : new FullSave(save.envelope().withThumbnail(thumbnail), save.body());
        } catch (Throwable e) {
            context.listeners().warn(Warning.Kind.NO_THUMBNAIL, "The save has no thumbnail: " + e.getMessage());
            return save;
        }
    }
}
