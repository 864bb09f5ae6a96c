import org.jspecify.annotations.NullMarked;

/** The checks of the backend contract. They need no test framework, so that the command can run them too. */
@NullMarked
@SuppressWarnings("module") // The modules that it serves are built after it.
module dev.kagari.contract {
    requires transitive dev.kagari.api;

    exports dev.kagari.contract to
            dev.kagari.cli,
            dev.kagari.testkit;
}
