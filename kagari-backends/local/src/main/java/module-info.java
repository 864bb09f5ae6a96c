import org.jspecify.annotations.NullMarked;

/**
 * The {@code filesystem}, {@code memory} and {@code session} backends.
 *
 * @provides dev.kagari.api.storage.BackendProvider
 */
@NullMarked
module dev.kagari.backends.local {
    requires dev.kagari.api;
    requires java.logging;

    provides dev.kagari.api.storage.BackendProvider with
            dev.kagari.backends.local.FilesystemProvider,
            dev.kagari.backends.local.MemoryProvider,
            dev.kagari.backends.local.SessionProvider;
}
