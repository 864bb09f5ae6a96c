import org.jspecify.annotations.NullMarked;

/**
 * The {@code gdrive} backend.
 *
 * @provides dev.kagari.api.storage.BackendProvider
 */
@NullMarked
module dev.kagari.backends.gdrive {
    requires dev.kagari.backends.drives;

    provides dev.kagari.api.storage.BackendProvider with
            dev.kagari.backends.gdrive.GoogleDriveProvider;
}
