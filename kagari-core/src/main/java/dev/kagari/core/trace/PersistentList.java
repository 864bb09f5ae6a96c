package dev.kagari.core.trace;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable list that grows at its end in constant time, so that a save can share all that came before. */
public final class PersistentList<T> {
    private final @Nullable PersistentList<T> rest;
    private final @Nullable T last;
    private final int size;

    private PersistentList(@Nullable PersistentList<T> rest, @Nullable T last, int size) {
        this.rest = rest;
        this.last = last;
        this.size = size;
    }

    public static <T> PersistentList<T> empty() {
        return new PersistentList<>(null, null, 0);
    }

    public static <T> PersistentList<T> of(List<T> items) {
        PersistentList<T> chain = empty();
        for (T item : items) {
            chain = chain.plus(item);
        }
        return chain;
    }

    public PersistentList<T> plus(T item) {
        return new PersistentList<>(this, item, size + 1);
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public T last() {
        return requireNonNull(last);
    }

    public PersistentList<T> withoutLast() {
        return requireNonNull(rest);
    }

    public PersistentList<T> first(int count) {
        PersistentList<T> chain = this;
        while (chain.size > count) {
            chain = chain.withoutLast();
        }
        return chain;
    }

    /** Whether this chain grew from that very one. */
    @SuppressWarnings("ReferenceEquality")
    public boolean startsWith(PersistentList<T> earlier) {
        return first(earlier.size) == earlier;
    }

    /** The items from an index on, in time proportional to their number. */
    public List<T> from(int index) {
        var items = new ArrayList<T>(Math.max(0, size - index));
        for (PersistentList<T> chain = this; chain.size > index; chain = chain.withoutLast()) {
            items.add(chain.last());
        }
        Collections.reverse(items);
        return items;
    }

    public List<T> toList() {
        return from(0);
    }
}
