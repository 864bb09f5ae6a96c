import org.jspecify.annotations.NullMarked;

/** Maps values to and from a game's own objects, whose package must be open to {@code com.fasterxml.jackson.databind}. */
@NullMarked
module dev.kagari.jackson {
    requires transitive com.fasterxml.jackson.databind;
    requires transitive dev.kagari.api;
    requires com.fasterxml.jackson.datatype.jdk8;
    requires dev.kagari.json;
    requires jdk.unsupported;

    exports dev.kagari.jackson;
}
