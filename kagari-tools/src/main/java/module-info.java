import org.jspecify.annotations.NullMarked;

/** The check of a patch, and the preview. Programs reach them through {@code Kagari.Builder}. */
@NullMarked
module dev.kagari.tools {
    requires dev.kagari.api;
    requires dev.kagari.core;

    provides dev.kagari.core.wiring.AuthorTools with
            dev.kagari.tools.DefaultAuthorTools;
}
