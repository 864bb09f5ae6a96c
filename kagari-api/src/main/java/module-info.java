import org.jspecify.annotations.NullMarked;

/**
 * Kagari for games ({@code dev.kagari.api}), for story engines ({@code dev.kagari.api.story}) and for storage
 * ({@code dev.kagari.api.storage}).
 *
 * @uses dev.kagari.api.Kagari.Implementation
 */
@NullMarked
module dev.kagari.api {
    requires static transitive org.jspecify;

    exports dev.kagari.api;
    exports dev.kagari.api.storage;
    exports dev.kagari.api.story;

    uses dev.kagari.api.Kagari.Implementation;
}
