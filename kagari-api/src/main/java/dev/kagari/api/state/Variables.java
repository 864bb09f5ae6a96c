package dev.kagari.api.state;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Value;
import dev.kagari.api.internal.Trie;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map of values, sorted by name. A changed copy shares nearly all its memory with the original, and costs
 * about the same however many variables there are.
 */
public final class Variables extends AbstractMap<String, Value> {
    public static final Variables EMPTY = new Variables(Trie.EMPTY);

    /** Hears of a name whose value may differ. A side on which it is missing is null. */
    @FunctionalInterface
    public interface Difference {
        void found(String name, @Nullable Value before, @Nullable Value after);
    }

    private final Trie trie;

    private Variables(Trie trie) {
        this.trie = trie;
    }

    public static Variables of(Map<String, Value> values) {
        return values instanceof Variables variables ? variables : EMPTY.withAll(values);
    }

    public Variables with(String name, Value value) {
        return new Variables(trie.with(name, requireNonNull(value, "A value cannot be null. Use Value.NULL.")));
    }

    public Variables withAll(Map<String, Value> values) {
        Variables all = this;
        for (Entry<String, Value> entry : values.entrySet()) {
            all = all.with(entry.getKey(), entry.getValue());
        }
        return all;
    }

    public Variables without(String name) {
        return new Variables(trie.with(name, null));
    }

    /** Tells, in no order, of each value that the other does not share. It passes over all that they do share. */
    public void compare(Variables after, Difference difference) {
        trie.compare(after.trie, difference);
    }

    @Override
    public @Nullable Value get(Object name) {
        return name instanceof String text ? trie.get(text) : null;
    }

    @Override
    public boolean containsKey(Object name) {
        return get(name) != null;
    }

    @Override
    public int size() {
        int[] count = {0};
        trie.forEach((name, value) -> count[0]++);
        return count[0];
    }

    @Override
    public Set<Entry<String, Value>> entrySet() {
        var sorted = new TreeMap<String, Value>();
        trie.forEach(sorted::put);
        return Collections.unmodifiableMap(sorted).entrySet();
    }
}
