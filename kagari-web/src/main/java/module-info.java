import org.jspecify.annotations.NullMarked;

/** The browser player and the author's preview. It uses the API alone, as a game would. */
@NullMarked
@SuppressWarnings("module") // The command is built after it.
module dev.kagari.web {
    requires com.fasterxml.jackson.jr.ob;
    requires transitive dev.kagari.api;
    requires dev.kagari.backends.browser;
    requires dev.kagari.json;
    requires org.eclipse.jetty.server;
    requires org.eclipse.jetty.websocket.server;

    exports dev.kagari.web to
            dev.kagari.cli;

    opens dev.kagari.web.player to
            com.fasterxml.jackson.jr.ob;
    opens dev.kagari.web.preview to
            com.fasterxml.jackson.jr.ob;
    opens dev.kagari.web.view to
            com.fasterxml.jackson.jr.ob;
    // To all, because Jetty finds a socket's methods with the public lookup, which no qualified opening satisfies.
    opens dev.kagari.web.visit;
}
