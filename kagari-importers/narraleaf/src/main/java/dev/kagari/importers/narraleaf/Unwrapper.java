package dev.kagari.importers.narraleaf;

import dev.kagari.api.Value;
import dev.kagari.json.JavaScript;
import dev.kagari.json.UntrustedValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a stored value out of its {@code {type, data}} wrapper, once. A wrapper that makes no sense stays opaque. */
final class Unwrapper {
    static final Value UNDEFINED = opaque("type", Value.of("undefined"));
    static final Set<String> KNOWN_FIELDS = Set.of("type", "data", "dates", "undefineds");

    /** A place in the data that holds a date, or else {@code undefined}. */
    private record Mark(List<Value> path, boolean date) {}

    private boolean sound = true;

    private Unwrapper() {}

    static Value unwrap(Value wrapper) {
        Value type = UntrustedValues.field(wrapper, "type");
        Value data = UntrustedValues.field(wrapper, "data");
        Value value = null;
        if (Value.of("date").equals(type)) {
            value = Dates.parse(data);
        } else if (Value.of("any").equals(type)) {
            // JSON leaves an undefined field out.
            value = data == null ? UNDEFINED : new Unwrapper().restore(wrapper, data);
        }
        return value == null ? opaque("wrapper", wrapper) : value;
    }

    /** The wrapper that an opaque value was made of, or null for any other value. */
    static @Nullable Value wrapperOf(Value value) {
        return value instanceof Value.Opaque opaque
                        && Value.of(NarraLeafImporter.NAME)
                                .equals(UntrustedValues.field(opaque.description(), "engine"))
                ? UntrustedValues.field(opaque.description(), "wrapper")
                : null;
    }

    private static Value opaque(String name, Value value) {
        return new Value.Opaque(Value.Fields.EMPTY
                .with("engine", Value.of(NarraLeafImporter.NAME))
                .with(name, value));
    }

    private @Nullable Value restore(Value wrapper, Value data) {
        var marks = new ArrayList<Mark>();
        for (String kind : List.of("dates", "undefineds")) {
            Value paths = UntrustedValues.field(wrapper, kind);
            sound &= paths == null || paths instanceof Value.Items;
            for (Value path : UntrustedValues.items(paths)) {
                sound &= path instanceof Value.Items;
                marks.add(new Mark(UntrustedValues.items(path), kind.equals("dates")));
            }
        }
        Value value = restore(data, marks, 0);
        return sound ? value : null;
    }

    /** One pass for all marks, since a copy for each would take quadratic time. */
    private Value restore(Value data, List<Mark> marks, int depth) {
        if (marks.size() == 1 && marks.get(0).path().size() == depth) {
            Value marked = marks.get(0).date() ? Dates.parse(data) : data instanceof Value.Null ? UNDEFINED : null;
            sound &= marked != null;
            return marked == null ? data : marked;
        }
        Map<String, List<Mark>> below = marks.isEmpty() ? Map.of() : byStep(marks, depth);
        var restored = new ArrayList<Value>();
        Value value;
        if (data instanceof Value.Fields object) {
            object.values()
                    .forEach((name, field) ->
                            restored.add(restore(field, below.isEmpty() ? List.of() : take(below, name), depth + 1)));
            value = SharedValues.areSame(restored, object.values().values()) ? object : object.withValues(restored);
        } else if (data instanceof Value.Items list) {
            for (Value item : list.values()) {
                restored.add(restore(
                        item, below.isEmpty() ? List.of() : take(below, Integer.toString(restored.size())), depth + 1));
            }
            value = SharedValues.areSame(restored, list.values()) ? list : new Value.Items(restored);
        } else {
            Value scalar = JavaScript.read(data);
            sound &= scalar != null;
            value = scalar == null ? data : scalar;
        }
        sound &= below.isEmpty();
        return value;
    }

    private Map<String, List<Mark>> byStep(List<Mark> marks, int depth) {
        var below = new HashMap<String, List<Mark>>();
        for (Mark mark : marks) {
            Value step = mark.path().size() > depth ? mark.path().get(depth) : Value.NULL;
            if (step instanceof Value.Text || step instanceof Value.Int) {
                String key = step instanceof Value.Text name ? name.value() : Long.toString(step.asLong());
                below.computeIfAbsent(key, first -> new ArrayList<>(1)).add(mark);
            } else {
                sound = false;
            }
        }
        return below;
    }

    private static List<Mark> take(Map<String, List<Mark>> below, String step) {
        List<Mark> marks = below.remove(step);
        return marks == null ? List.of() : marks;
    }
}
