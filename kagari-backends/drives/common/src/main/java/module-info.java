import org.jspecify.annotations.NullMarked;

/** What the backends in a player's drive share: OAuth sign-in, tokens and file names. */
@NullMarked
@SuppressWarnings("module") // The modules that it serves are built after it.
module dev.kagari.backends.drives {
    requires transitive dev.kagari.backends.remote;
    requires com.nimbusds.oauth2.sdk;
    requires dev.kagari.json;
    requires jdk.httpserver;

    // The OAuth library needs these, and as an automatic module cannot say so.
    requires com.nimbusds.jose.jwt;
    requires org.objectweb.asm;

    exports dev.kagari.backends.drives to
            dev.kagari.backends.dropbox,
            dev.kagari.backends.gdrive,
            dev.kagari.backends.onedrive;
}
