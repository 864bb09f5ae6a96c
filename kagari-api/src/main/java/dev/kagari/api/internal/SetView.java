package dev.kagari.api.internal;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;

/** An unmodifiable list of distinct items, as a set. */
public final class SetView<T> extends AbstractSet<T> {
    private final List<T> items;
    private final Predicate<Object> membership;

    public SetView(List<T> items, Predicate<Object> membership) {
        this.items = items;
        this.membership = membership;
    }

    @Override
    public boolean contains(Object item) {
        return membership.test(item);
    }

    @Override
    public Iterator<T> iterator() {
        return items.iterator();
    }

    @Override
    public int size() {
        return items.size();
    }
}
