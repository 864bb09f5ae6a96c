import org.jspecify.annotations.NullMarked;

/** What the built-in backends over HTTP share: timeouts, retries, and finding out whether a write landed. */
@NullMarked
@SuppressWarnings("module") // The modules that it serves are built after it.
module dev.kagari.backends.remote {
    requires transitive dev.kagari.api;
    requires transitive java.net.http;

    exports dev.kagari.backends.remote to
            dev.kagari.backends.s3,
            dev.kagari.backends.drives,
            dev.kagari.backends.dropbox,
            dev.kagari.backends.gdrive,
            dev.kagari.backends.onedrive;
}
