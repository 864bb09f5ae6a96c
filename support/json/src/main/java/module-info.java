import org.jspecify.annotations.NullMarked;

/** Values as JSON, within Kagari's limits: for core, the command, and providers that read other engines' saves. */
@NullMarked
module dev.kagari.json {
    requires transitive com.fasterxml.jackson.core;
    requires transitive dev.kagari.api;

    exports dev.kagari.json;
}
