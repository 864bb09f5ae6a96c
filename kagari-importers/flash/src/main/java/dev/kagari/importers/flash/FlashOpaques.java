package dev.kagari.importers.flash;

import dev.kagari.api.Value;

/** Describes what only Flash has: the engine, a {@code type}, and all that the file said of it. */
final class FlashOpaques {
    /** Levels from an opaque value down to the fields of its description. */
    static final int DEPTH = 2;
    /** The memory that a description takes. */
    static final int BYTES = 160;
    /** What its names and type add to the unpacked size. */
    static final int UNPACKED = 48;

    private static final Value ENGINE = Value.of(FlashImporter.NAME);

    private FlashOpaques() {}

    static Value.Opaque of(String type) {
        return new Value.Opaque(Value.Fields.EMPTY.with("engine", ENGINE).with("type", Value.of(type)));
    }

    static Value of(String type, String name, Value value) {
        return new Value.Opaque(of(type).description().asFields().with(name, value));
    }

    static Value withFields(String type, String name, Value value, Value fields) {
        return new Value.Opaque(
                of(type).description().asFields().with(name, value).with("fields", fields));
    }
}
