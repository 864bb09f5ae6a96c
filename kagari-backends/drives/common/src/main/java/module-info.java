import org.jspecify.annotations.NullMarked;

/** What the backends in a player's drive share: OAuth sign-in, tokens and file names. */
@NullMarked
@SuppressWarnings("module") // The modules that it serves are built after it.
module dev.kagari.backends.drives {
    requires transitive dev.kagari.backends.remote;
    requires dev.kagari.json;
    requires jdk.httpserver;

    exports dev.kagari.backends.drives to
            dev.kagari.backends.dropbox,
            dev.kagari.backends.gdrive,
            dev.kagari.backends.onedrive;
}
