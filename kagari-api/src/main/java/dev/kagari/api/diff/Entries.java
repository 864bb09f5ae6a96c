package dev.kagari.api.diff;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A list, an object, a set or a map as a row of values, so that one kind of edit serves all four.
 *
 * @param keys in the same order; empty for a list, and a set's own members
 */
record Entries(Value whole, Set<?> keys, List<Value> values) {
    static @Nullable Entries of(Value value) {
        if (value instanceof Value.Items items) {
            return new Entries(value, Set.of(), items.values());
        } else if (value instanceof Value.Fields fields) {
            return new Entries(
                    value, fields.values().keySet(), List.copyOf(fields.values().values()));
        } else if (value instanceof Value.Pairs pairs) {
            return new Entries(
                    value, pairs.values().keySet(), List.copyOf(pairs.values().values()));
        }
        return value instanceof Value.Members set ? new Entries(value, set.values(), List.copyOf(set.values())) : null;
    }

    /** Throws {@link IllegalStateException} or {@link IndexOutOfBoundsException} if it was made for another value. */
    static Value apply(Change change, @Nullable Value from) {
        if (change instanceof Change.Replace replace) {
            return replace.value();
        }
        Entries entries = from == null ? null : of(from);
        if (entries == null) {
            throw new IllegalStateException("There is nothing to edit.");
        }
        return entries.edited((Change.Edit) change);
    }

    @Nullable
    Value keyAsValue(Object key) {
        if (whole instanceof Value.Members) {
            return null;
        }
        return key instanceof String name ? Value.of(name) : (Value) key;
    }

    private Value edited(Change.Edit edit) {
        var current = new ArrayList<>(values);
        edit.changed()
                .forEach(inner -> current.set(inner.position(), apply(inner.change(), values.get(inner.position()))));
        if (whole instanceof Value.Fields fields
                && edit.removed().isEmpty()
                && edit.added().isEmpty()) {
            return fields.withValues(current);
        }
        List<Value> after = rearranged(current, edit, Change.Added::value);
        if (whole instanceof Value.Items) {
            return new Value.Items(after);
        } else if (whole instanceof Value.Members) {
            return Value.members(after);
        }
        List<Value> keysAfter = rearranged(
                keys.stream().map(key -> requireNonNull(keyAsValue(key))).collect(toImmutableList()),
                edit,
                entry -> requireNonNullElse(entry.key(), Value.NULL));
        if (whole instanceof Value.Pairs) {
            return Value.pairs(keysAfter, after);
        }
        var fields = new LinkedHashMap<String, Value>();
        for (int i = 0; i < after.size(); i++) {
            fields.put(keysAfter.get(i).asText(), after.get(i));
        }
        return Value.fields(fields);
    }

    private static List<Value> rearranged(List<Value> row, Change.Edit edit, Function<Change.Added, Value> part) {
        var removed = new HashSet<>(edit.removed());
        List<Value> kept = IntStream.range(0, row.size())
                .filter(position -> !removed.contains(position))
                .mapToObj(row::get)
                .collect(toImmutableList());
        var result = new ArrayList<Value>(kept.size() + edit.added().size());
        int next = 0;
        for (Change.Added entry : edit.added()) {
            while (result.size() < entry.position()) {
                result.add(kept.get(next++));
            }
            result.add(part.apply(entry));
        }
        result.addAll(kept.subList(next, kept.size()));
        return result;
    }
}
