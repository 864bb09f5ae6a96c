import org.jspecify.annotations.NullMarked;

/** What the built-in backends over HTTP share: timeouts, retries, and finding out whether a write landed. */
@NullMarked
@SuppressWarnings("module") // The modules that it serves are built after it.
module dev.kagari.backends.remote {
    requires transitive dev.kagari.api;
    requires transitive java.net.http;
    // No class of it is named here, but without it a linked Java 17 agrees on no key with most servers.
    requires jdk.crypto.ec;

    exports dev.kagari.backends.remote to
            dev.kagari.backends.s3,
            dev.kagari.backends.drives,
            dev.kagari.backends.dropbox,
            dev.kagari.backends.gdrive,
            dev.kagari.backends.onedrive;
}
