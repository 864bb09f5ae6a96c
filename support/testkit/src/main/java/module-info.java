import org.jspecify.annotations.NullMarked;

/** JUnit contracts that a provider's tests inherit, and stand-ins for time, threads and failing storage. */
@NullMarked
module dev.kagari.testkit {
    requires dev.kagari.contract;
    requires transitive dev.kagari.api;
    requires transitive org.junit.jupiter.api;

    exports dev.kagari.testkit;

    opens dev.kagari.testkit;
}
