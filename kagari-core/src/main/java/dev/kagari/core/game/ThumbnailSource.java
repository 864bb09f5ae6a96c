package dev.kagari.core.game;

import dev.kagari.api.Thumbnail;
import dev.kagari.api.Warning;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The host's source of thumbnails, which must not be able to stop a save. */
record ThumbnailSource(@Nullable Supplier<Thumbnail> pictures) {
    static final ThumbnailSource NONE = new ThumbnailSource(null);

    @Nullable
    Thumbnail take(Consumer<Warning> warnings) {
        try {
            return pictures == null ? null : pictures.get();
        } catch (RuntimeException e) {
            warnings.accept(new Warning(Warning.Kind.NO_THUMBNAIL, "The save has no thumbnail: " + e.getMessage()));
            return null;
        }
    }
}
