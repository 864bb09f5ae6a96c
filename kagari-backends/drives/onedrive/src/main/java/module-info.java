import org.jspecify.annotations.NullMarked;

/**
 * The {@code onedrive} backend.
 *
 * @provides dev.kagari.api.storage.BackendProvider
 */
@NullMarked
module dev.kagari.backends.onedrive {
    requires dev.kagari.backends.drives;

    provides dev.kagari.api.storage.BackendProvider with
            dev.kagari.backends.onedrive.OneDriveProvider;
}
