package dev.kagari.core.trace;

import org.jspecify.annotations.Nullable;

/** The last line shown, by which a save page tells saves apart. */
public record Caption(@Nullable String speaker, String text) {
    public static final Caption NONE = new Caption(null, "");
}
