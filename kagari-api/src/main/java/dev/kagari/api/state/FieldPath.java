package dev.kagari.api.state;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Edits the objects at the end of a path, in values whose shared objects are in a table. See docs/save-format.md. */
final class FieldPath {
    private static final String TABLE = "@objects";
    private static final String REFERENCE = "@ref";
    private static final String CONTENT = "@value";
    private static final String ANY = "*";

    /** A shared object, and how much of the path is behind it. */
    private record Visit(int object, int depth) {}

    private final List<String> names;
    private final BiFunction<Value.Fields, String, Value.Fields> edit;
    private final Set<Visit> seen = new HashSet<>();
    private final Queue<Visit> waiting = new ArrayDeque<>();

    private FieldPath(List<String> names, BiFunction<Value.Fields, String, Value.Fields> edit) {
        this.names = names;
        this.edit = edit;
    }

    static UnaryOperator<Moment> step(String path, BiFunction<Value.Fields, String, Value.Fields> edit) {
        List<String> names = List.of(path.split("\\.", -1));
        if (names.contains("") || path.endsWith(ANY)) {
            throw new IllegalArgumentException(
                    "\"" + path + "\" is not a path to a field. Write one such as party.*.xp.");
        }
        String service = "service/" + names.get(0);
        return moment -> {
            Value part = names.size() > 1 ? moment.parts().get(service) : null;
            return part != null
                    ? moment.withParts(moment.parts().with(service, new FieldPath(names, edit).inRoot(part, 1)))
                    : new Moment(
                            moment.title(),
                            Variables.of(new FieldPath(names, edit)
                                    .inRoot(Value.fields(moment.variables()), 0)
                                    .asFields()
                                    .values()),
                            moment.parts());
        };
    }

    private Value inRoot(Value root, int depth) {
        if (!(root instanceof Value.Fields fields && fields.values().get(TABLE) instanceof Value.Items table)) {
            return in(root, depth);
        }
        var objects = new ArrayList<Value>(List.of(fields.without(TABLE)));
        objects.addAll(table.values());
        visit(0, depth);
        for (Visit next = waiting.poll(); next != null; next = waiting.poll()) {
            objects.set(next.object, in(objects.get(next.object), next.depth));
        }
        return objects.get(0).asFields().with(TABLE, new Value.Items(objects.subList(1, objects.size())));
    }

    private void visit(int object, int depth) {
        if (seen.add(new Visit(object, depth))) {
            waiting.add(new Visit(object, depth));
        }
    }

    private Value in(Value value, int depth) {
        if (value instanceof Value.Fields fields) {
            return inFields(fields, depth);
        } else if (!names.get(depth).equals(ANY)) {
            return value;
        } else if (value instanceof Value.Items items) {
            return new Value.Items(inEach(items.values(), depth));
        } else if (value instanceof Value.Members set) {
            return Value.members(inEach(set.values(), depth));
        }
        return value instanceof Value.Pairs map
                ? Value.pairs(
                        List.copyOf(map.values().keySet()), inEach(map.values().values(), depth))
                : value;
    }

    private List<Value> inEach(Collection<Value> values, int depth) {
        return values.stream().map(item -> in(item, depth + 1)).collect(toImmutableList());
    }

    private Value inFields(Value.Fields fields, int depth) {
        String name = names.get(depth);
        if (fields.values().get(TABLE) instanceof Value.Items) {
            return new FieldPath(names, edit).inRoot(fields, depth);
        } else if (fields.values().get(REFERENCE) instanceof Value.Int reference) {
            visit(reference.asInt(), depth);
            return fields;
        } else if (fields.values().containsKey(CONTENT)) {
            return fields.with(CONTENT, in(fields.get(CONTENT), depth));
        } else if (depth == names.size() - 1) {
            return edit.apply(fields, name);
        }
        return fields.withValues(fields.values().entrySet().stream()
                .map(field -> name.equals(ANY) || name.equals(field.getKey())
                        ? in(field.getValue(), depth + 1)
                        : field.getValue())
                .collect(toImmutableList()));
    }
}
