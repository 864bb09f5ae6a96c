package dev.kagari.jackson;

import dev.kagari.api.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields with which a value says more than its content. See docs/save-format.md. */
final class Tags {
    /** At the top: the objects that are shared or are deep, counting from 1. The top itself is 0. */
    static final String TABLE = "@objects";

    /** Beside a table that is a variable: the variables that refer to it. */
    static final String OWNERS = "@variables";

    static final String REFERENCE = "@ref";
    static final String TYPE = "@type";

    /** The content, where that is no object and so has no room for a tag. */
    static final String CONTENT = "@value";

    private static final Value.Fields REFERRING = Value.Fields.EMPTY.with(REFERENCE, Value.NULL);

    private Tags() {}

    static @Nullable Value find(Value value, String tag) {
        return value instanceof Value.Fields fields ? fields.values().get(tag) : null;
    }

    static Value.Fields with(Value value, String tag, Value content) {
        return (value instanceof Value.Fields fields ? fields : Value.Fields.EMPTY.with(CONTENT, value))
                .with(tag, content);
    }

    static Value without(Value value, String tag) {
        Value.Fields rest = value.asFields().without(tag);
        return rest.values().size() == 1 ? rest.values().getOrDefault(CONTENT, rest) : rest;
    }

    static Value referenceTo(int number) {
        return REFERRING.withValues(List.of(Value.of(number)));
    }
}
