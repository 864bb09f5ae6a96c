package dev.kagari.api.internal;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Value;
import dev.kagari.api.state.Variables;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A persistent hash trie of values by name. Kagari has its own because two versions are compared node by node, in time
 * that grows with their differences alone, and no collection library shows its nodes.
 *
 * <p>A node is null, a leaf, or a bare array of nodes, so that each level costs one cache miss at most.
 */
public final class Trie {
    private static final int BITS = 4;
    private static final int WIDTH = 1 << BITS;
    private static final int LEVELS_PER_HASH = Integer.SIZE / BITS;
    private static final @Nullable Object[] NO_CHILDREN = new Object[WIDTH];

    private record Leaf(String name, Value value) implements Map.Entry<String, Value> {
        @Override
        public String getKey() {
            return name;
        }

        @Override
        public Value getValue() {
            return value;
        }

        @Override
        public Value setValue(Value other) {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Map.Entry<?, ?> entry
                    && name.equals(entry.getKey())
                    && value.equals(entry.getValue());
        }

        @Override
        public int hashCode() {
            return name.hashCode() ^ value.hashCode();
        }

        @Override
        public String toString() {
            return name + "=" + value;
        }
    }

    private Trie() {}

    public static @Nullable Value get(@Nullable Object root, String name) {
        Object node = root;
        long hash = 0;
        for (int level = 0; node instanceof Object[] children; level++) {
            hash = hashAt(level, name, hash);
            node = children[slotOf(hash)];
        }
        return node instanceof Leaf leaf && leaf.name.equals(name) ? leaf.value : null;
    }

    /** Sets a value, or removes it for null, and returns the new root. */
    public static @Nullable Object with(@Nullable Object root, String name, @Nullable Value value) {
        return with(root, name, value, 0, 0);
    }

    /** A trie of names and values that pair up by position. Of two equal names, the later value stands. */
    public static @Nullable Object of(List<String> names, List<Value> values) {
        @Nullable Object[] top = new Object[1];
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            // Nobody has seen these nodes yet, so they are changed in place.
            @Nullable Object[] parent = top;
            int slot = 0;
            long hash = 0;
            for (int level = 0;
                    parent[slot] != null && !(parent[slot] instanceof Leaf same && same.name.equals(name));
                    level++) {
                if (parent[slot] instanceof Leaf other) {
                    parent[slot] = above(other, level);
                }
                parent = (Object[]) requireNonNull(parent[slot]);
                hash = hashAt(level, name, hash);
                slot = slotOf(hash);
            }
            parent[slot] = new Leaf(name, requireNonNull(values.get(i), "A value cannot be null. Use Value.NULL."));
        }
        return top[0];
    }

    private static @Nullable Object[] above(Leaf leaf, int level) {
        @Nullable Object[] node = new Object[WIDTH];
        node[slotOf(hash(leaf.name, level) >>> (level % LEVELS_PER_HASH * BITS))] = leaf;
        return node;
    }

    public static void forEach(@Nullable Object node, Consumer<Map.Entry<String, Value>> action) {
        if (node instanceof Leaf leaf) {
            action.accept(leaf);
        } else if (node instanceof Object[] children) {
            for (Object child : children) {
                if (child != null) {
                    forEach(child, action);
                }
            }
        }
    }

    /** Tells of each name that does not have the very same value in both. */
    public static void compare(@Nullable Object before, @Nullable Object after, Variables.Difference difference) {
        if (before instanceof Object[] ours && after instanceof Object[] theirs) {
            for (int i = 0; i < WIDTH; i++) {
                if (ours[i] != theirs[i]) {
                    compare(ours[i], theirs[i], difference);
                }
            }
        } else if (before instanceof Leaf one && after instanceof Leaf other && one.name.equals(other.name)) {
            tell(difference, one.name, one.value, other.value);
        } else if (before == null) {
            tellAll(after, difference);
        } else { // At least one side is a single leaf or nothing, so nearly all of the other is a difference.
            var gone = new TreeMap<String, Value>();
            forEach(before, leaf -> gone.put(leaf.getKey(), leaf.getValue()));
            forEach(after, leaf -> tell(difference, leaf.getKey(), gone.remove(leaf.getKey()), leaf.getValue()));
            gone.forEach((name, value) -> difference.found(name, value, null));
        }
    }

    private static @Nullable Object with(
            @Nullable Object node, String name, @Nullable Value value, int level, long hashAbove) {
        if (node instanceof Object[] children) {
            long hash = hashAt(level, name, hashAbove);
            // The child first, so that a new leaf is in memory beside the value that was just made.
            Object child = with(children[slotOf(hash)], name, value, level + 1, hash);
            @Nullable Object[] copy = Arrays.copyOf(children, WIDTH);
            copy[slotOf(hash)] = child;
            return value == null && Arrays.equals(copy, NO_CHILDREN) ? null : copy;
        } else if (node instanceof Leaf leaf && !leaf.name.equals(name)) {
            if (value == null) {
                return leaf;
            }
            return with(above(leaf, level), name, value, level, hashAbove);
        }
        // The name that is already here, so that a history holds each name once.
        return value == null ? null : new Leaf(node instanceof Leaf leaf ? leaf.name : name, value);
    }

    /** When a hash's bits run out another begins, so no two names collide for ever. */
    private static long hashAt(int level, String name, long above) {
        return level % LEVELS_PER_HASH == 0 ? hash(name, level) : above >>> BITS;
    }

    /** The first is from the hash that a string remembers, which spares reading its letters. */
    private static long hash(String name, int level) {
        return level < LEVELS_PER_HASH ? Hashes.mix(name.hashCode()) : Hashes.of(name, level / LEVELS_PER_HASH);
    }

    private static int slotOf(long hash) {
        return (int) hash & (WIDTH - 1);
    }

    private static void tellAll(@Nullable Object node, Variables.Difference difference) {
        if (node instanceof Leaf leaf) {
            difference.found(leaf.name, null, leaf.value);
        } else if (node instanceof Object[] children) {
            for (Object child : children) {
                if (child instanceof Leaf leaf) {
                    difference.found(leaf.name, null, leaf.value);
                } else if (child != null) {
                    tellAll(child, difference);
                }
            }
        }
    }

    private static void tell(Variables.Difference difference, String name, @Nullable Value before, Value after) {
        if (before != after) {
            difference.found(name, before, after);
        }
    }
}
