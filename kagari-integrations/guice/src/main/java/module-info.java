import org.jspecify.annotations.NullMarked;

/** Wires Kagari from a deployer's Guice modules. */
@NullMarked
module dev.kagari.guice {
    requires transitive com.google.guice;
    requires transitive dev.kagari.api;

    // Guice is an automatic module, so it cannot ask for these itself.
    requires com.google.common;
    requires jakarta.inject;

    exports dev.kagari.guice;
}
