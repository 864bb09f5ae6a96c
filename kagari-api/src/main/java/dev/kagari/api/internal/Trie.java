package dev.kagari.api.internal;

import dev.kagari.api.Value;
import dev.kagari.api.state.Variables;
import java.util.Arrays;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A persistent hash trie of values by name. Kagari has its own because two versions are compared node by node, in time
 * that grows with their differences alone, and no collection library shows its nodes.
 */
public final class Trie {
    public static final Trie EMPTY = new Trie(0, new Object[0]);

    private static final int BITS = 4;
    private static final int WIDTH = 1 << BITS;
    private static final int LEVELS_PER_HASH = Long.SIZE / BITS;

    private record Leaf(String name, Value value) {}

    private final int used;
    /** A leaf or a trie for each bit of {@link #used}. */
    private final Object[] children;

    private Trie(int used, Object[] children) {
        this.used = used;
        this.children = children;
    }

    public @Nullable Value get(String name) {
        Object node = this;
        long hash = 0;
        for (int level = 0; node instanceof Trie trie; level++) {
            hash = hashAt(level, name, hash);
            node = trie.child(bitOf(hash));
        }
        return node instanceof Leaf leaf && leaf.name.equals(name) ? leaf.value : null;
    }

    /** Sets a value, or removes it for null. */
    public Trie with(String name, @Nullable Value value) {
        return with(name, value, 0, 0);
    }

    public void forEach(BiConsumer<String, Value> action) {
        visit(this, action);
    }

    /** Tells of each name that has the very same value in neither. */
    public void compare(Trie other, Variables.Difference difference) {
        if (this == other) {
            return;
        }
        for (int rest = used | other.used; rest != 0; rest &= rest - 1) {
            Object ours = child(rest & -rest);
            Object theirs = other.child(rest & -rest);
            if (ours == theirs) {
                continue;
            }
            if (ours instanceof Trie one && theirs instanceof Trie another) {
                one.compare(another, difference);
            } else if (ours instanceof Leaf one && theirs instanceof Leaf another && one.name.equals(another.name)) {
                tell(difference, one.name, one.value, another.value);
            } else {
                compareUnlike(ours, theirs, difference);
            }
        }
    }

    private Trie with(String name, @Nullable Value value, int level, long hashAbove) {
        long hash = hashAt(level, name, hashAbove);
        int bit = bitOf(hash);
        Object child = child(bit);
        if (child instanceof Trie trie) {
            Trie changed = trie.with(name, value, level + 1, hash);
            return withChild(bit, changed.used == 0 ? null : changed);
        } else if (child instanceof Leaf leaf && !leaf.name.equals(name)) {
            if (value == null) {
                return this;
            }
            long itsHash = Hashes.of(leaf.name, level / LEVELS_PER_HASH) >>> (level % LEVELS_PER_HASH * BITS);
            Trie below = EMPTY.withChild(bitOf(hashAt(level + 1, leaf.name, itsHash)), leaf);
            return withChild(bit, below.with(name, value, level + 1, hash));
        }
        // The name that is already here, so that a history holds each name once.
        return withChild(bit, value == null ? null : new Leaf(child instanceof Leaf leaf ? leaf.name : name, value));
    }

    private @Nullable Object child(int bit) {
        return (used & bit) == 0 ? null : children[Integer.bitCount(used & (bit - 1))];
    }

    private Trie withChild(int bit, @Nullable Object child) {
        int at = Integer.bitCount(used & (bit - 1));
        int after = (used & bit) == 0 ? at : at + 1;
        int nowUsed = child == null ? used & ~bit : used | bit;
        Object[] copy = Arrays.copyOf(children, Integer.bitCount(nowUsed));
        if (nowUsed != used) {
            System.arraycopy(children, after, copy, child == null ? at : at + 1, children.length - after);
        }
        if (child != null) {
            copy[at] = child;
        }
        return new Trie(nowUsed, copy);
    }

    /** When a hash's bits run out another begins, so no two names collide for ever. */
    private static long hashAt(int level, String name, long above) {
        return level % LEVELS_PER_HASH == 0 ? Hashes.of(name, level / LEVELS_PER_HASH) : above >>> BITS;
    }

    private static int bitOf(long hash) {
        return 1 << ((int) hash & (WIDTH - 1));
    }

    /** At least one side is a single leaf or nothing, so nearly all of the other is a difference. */
    private static void compareUnlike(@Nullable Object ours, @Nullable Object theirs, Variables.Difference difference) {
        var before = new TreeMap<String, Value>();
        visit(ours, before::put);
        visit(theirs, (name, value) -> tell(difference, name, before.remove(name), value));
        before.forEach((name, value) -> difference.found(name, value, null));
    }

    private static void tell(Variables.Difference difference, String name, @Nullable Value before, Value after) {
        if (before != after) {
            difference.found(name, before, after);
        }
    }

    private static void visit(@Nullable Object node, BiConsumer<String, Value> action) {
        if (node instanceof Leaf leaf) {
            action.accept(leaf.name, leaf.value);
        } else if (node instanceof Trie trie) {
            for (Object child : trie.children) {
                visit(child, action);
            }
        }
    }
}
