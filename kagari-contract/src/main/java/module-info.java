import org.jspecify.annotations.NullMarked;

/** The checks of the backend contract. They need no test framework, so that the command can run them too. */
@NullMarked
module dev.kagari.contract {
    requires transitive dev.kagari.api;

    exports dev.kagari.contract;
}
