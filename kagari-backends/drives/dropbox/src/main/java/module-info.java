import org.jspecify.annotations.NullMarked;

/**
 * The {@code dropbox} backend.
 *
 * @provides dev.kagari.api.storage.BackendProvider
 */
@NullMarked
module dev.kagari.backends.dropbox {
    requires dev.kagari.backends.drives;

    provides dev.kagari.api.storage.BackendProvider with
            dev.kagari.backends.dropbox.DropboxProvider;
}
