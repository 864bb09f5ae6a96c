import org.jspecify.annotations.NullMarked;

/** The {@code kagari} command. It uses the API alone, as a game would. */
@NullMarked
module dev.kagari.cli {
    requires dev.kagari.json;
    requires com.fasterxml.jackson.jr.ob;
    requires dev.kagari.api;
    requires dev.kagari.contract;
    requires dev.kagari.guice;
    requires dev.kagari.web;
    requires info.picocli;
    requires java.logging;
    requires org.jline.terminal;

    opens dev.kagari.cli to
            info.picocli;
}
