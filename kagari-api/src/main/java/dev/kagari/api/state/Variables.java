package dev.kagari.api.state;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Value;
import dev.kagari.api.internal.SetView;
import dev.kagari.api.internal.Trie;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map of values, sorted by name. A changed copy shares nearly all its memory with the original, and costs
 * about the same however many variables there are.
 */
public final class Variables extends AbstractMap<String, Value> {
    public static final Variables EMPTY = new Variables(null);

    /** Hears of a name whose value may differ. A side on which it is missing is null. */
    @FunctionalInterface
    public interface Difference {
        void found(String name, @Nullable Value before, @Nullable Value after);
    }

    private final @Nullable Object trie;

    private Variables(@Nullable Object trie) {
        this.trie = trie;
    }

    public static Variables of(Map<String, Value> values) {
        return values instanceof Variables variables
                ? variables
                : of(new ArrayList<>(values.keySet()), new ArrayList<>(values.values()));
    }

    /** These names and values, which pair up by position. Of two equal names, the later value stands. */
    public static Variables of(List<String> names, List<Value> values) {
        if (names.size() != values.size()) {
            throw new IllegalArgumentException(
                    "There are " + values.size() + " values for " + names.size() + " names.");
        }
        return new Variables(Trie.of(names, values));
    }

    public Variables with(String name, Value value) {
        return new Variables(Trie.with(trie, name, requireNonNull(value, "A value cannot be null. Use Value.NULL.")));
    }

    public Variables withAll(Map<String, Value> values) {
        Variables all = this;
        for (Entry<String, Value> entry : values.entrySet()) {
            all = all.with(entry.getKey(), entry.getValue());
        }
        return all;
    }

    public Variables without(String name) {
        return new Variables(Trie.with(trie, name, null));
    }

    /** Tells, in no order, of each value that the other does not share. It passes over all that they do share. */
    public void compare(Variables after, Difference difference) {
        Trie.compare(trie, after.trie, difference);
    }

    @Override
    public @Nullable Value get(Object name) {
        return name instanceof String text ? Trie.get(trie, text) : null;
    }

    @Override
    public boolean containsKey(Object name) {
        return get(name) != null;
    }

    @Override
    public boolean isEmpty() {
        return trie == null;
    }

    @Override
    public int size() {
        int[] count = {0};
        Trie.forEach(trie, leaf -> count[0]++);
        return count[0];
    }

    @Override
    public Set<Entry<String, Value>> entrySet() {
        var sorted = new ArrayList<Entry<String, Value>>();
        Trie.forEach(trie, sorted::add);
        sorted.sort(Entry.comparingByKey());
        return new SetView<>(
                Collections.unmodifiableList(sorted),
                other -> other instanceof Entry<?, ?> entry && entry.getValue().equals(get(entry.getKey())));
    }
}
