package dev.kagari.core.game;

import dev.kagari.api.Thumbnail;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The host's source of thumbnails, which must not be able to stop a save. */
record Camera(@Nullable Supplier<Thumbnail> pictures) {
    static final Camera NONE = new Camera(null);

    @Nullable
    Thumbnail shoot() {
        try {
            return pictures == null ? null : pictures.get();
        } catch (RuntimeException e) {
            System.getLogger("dev.kagari").log(System.Logger.Level.WARNING, "Saving without a thumbnail", e);
            return null;
        }
    }
}
