package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.json.UntrustedValues;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SugarCube's marks for what JSON lacks, and the opaque values that stand for those which hold code. */
final class SugarCubeTags {
    static final String DATE = "(revive:date)";
    static final String MAP = "(revive:map)";
    static final String SET = "(revive:set)";
    static final String OLD_CODE = "(revive:eval)";
    static final String CODE = "(revive:)";
    static final Set<String> ALL = Set.of(DATE, MAP, SET, OLD_CODE, CODE);
    /** Older versions evaluate any text that starts so. */
    static final String CODE_IN_TEXT = "@@revive@@";

    static final Value UNDEFINED = tagged(CODE, Value.items(Value.of("undefined")));
    private static final Value OLD_UNDEFINED = tagged(OLD_CODE, Value.of("undefined"));

    /** Levels from an instance's opaque value down to its data. */
    static final int DATA_DEPTH = 4;

    private SugarCubeTags() {}

    /** A tag that stays as it was written. */
    static Value tagged(String tag, Value payload) {
        return opaque("saved", Value.items(Value.of(tag), payload));
    }

    static Value codeInText(Value text) {
        return opaque("saved", text);
    }

    /** The tag or text that an opaque value of SugarCube's was written as, or null for any other value. */
    static @Nullable Value saved(@Nullable Value value) {
        return described(value, "saved");
    }

    static boolean isUndefined(Value value) {
        return value instanceof Value.Opaque && (value.equals(UNDEFINED) || value.equals(OLD_UNDEFINED));
    }

    /** Code with the data that it makes an object of. */
    record Instance(String tag, Value code, Value data) {
        static @Nullable Instance of(@Nullable Value value) {
            if (saved(value) instanceof Value.Items saved
                    && saved.values().size() == 2
                    && saved.values().get(0) instanceof Value.Text tag
                    && (tag.value().equals(CODE) || tag.value().equals(OLD_CODE))
                    && saved.values().get(1) instanceof Value.Items payload
                    && payload.values().size() == 2) {
                return new Instance(
                        tag.value(), payload.values().get(0), payload.values().get(1));
            }
            return null;
        }

        Value with(Value other) {
            return tagged(tag, Value.items(code, other));
        }
    }

    /** A value and later patches whose outcome only the game can tell, or no {@link Value} can hold. */
    record Unapplied(Value base, List<Value> patches) {
        /** Any other value is its own base, with no patches. */
        static Unapplied of(Value value) {
            Value base = described(value, "base");
            return base != null && described(value, "patches") instanceof Value.Items patches
                    ? new Unapplied(base, patches.values())
                    : new Unapplied(value, List.of());
        }

        Value plus(Value patch) {
            return new Value.Opaque(description("base", base).with("patches", new Value.Items(patches).plus(patch)));
        }
    }

    private static Value opaque(String name, Value value) {
        return new Value.Opaque(description(name, value));
    }

    private static Value.Fields description(String name, Value value) {
        return Value.Fields.EMPTY
                .with("engine", Value.of(SugarCubeImporter.NAME))
                .with(name, value);
    }

    private static @Nullable Value described(@Nullable Value value, String name) {
        return value instanceof Value.Opaque opaque
                        && Value.of(SugarCubeImporter.NAME)
                                .equals(UntrustedValues.field(opaque.description(), "engine"))
                ? UntrustedValues.field(opaque.description(), name)
                : null;
    }
}
