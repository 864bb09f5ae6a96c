package dev.kagari.api.internal;

import dev.kagari.api.Value;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map in the order of insertion. It is two arrays, because a large state is mostly small objects, and
 * tables that differ only in their values share their keys and index.
 */
public final class OrderedMap<K> extends AbstractMap<K, Value> {
    private static final int MOST_UNINDEXED = 8;

    private final OrderedKeys<K> keys;
    private final List<Value> values;

    private OrderedMap(OrderedKeys<K> keys, List<Value> values) {
        this.keys = keys;
        this.values = values;
    }

    public static <K> OrderedMap<K> copyOf(Map<K, Value> map) {
        return map instanceof OrderedMap<K> table ? table : of(List.copyOf(map.keySet()), List.copyOf(map.values()));
    }

    public static <K> OrderedMap<K> of(List<K> keys, List<Value> values) {
        requireSameSize(keys, values);
        // Comparing a few names is cheap. Comparing values that hold sets in turn is not.
        boolean isIndexed = keys.size() > MOST_UNINDEXED || (keys.size() > 1 && keys.get(0) instanceof Value);
        int[] index = isIndexed ? new int[Integer.highestOneBit(keys.size()) * 4] : null;
        var distinct = new ArrayList<K>(keys.size());
        var theirValues = new ArrayList<Value>(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            K key = keys.get(i);
            int slot = index == null ? 0 : OrderedKeys.slotOf(key, distinct, index);
            int position = index == null ? distinct.indexOf(key) : index[slot] - 1;
            if (position >= 0) {
                theirValues.set(position, values.get(i));
                continue;
            }
            distinct.add(key);
            theirValues.add(values.get(i));
            if (index != null) {
                index[slot] = distinct.size();
            }
        }
        return new OrderedMap<>(new OrderedKeys<>(List.copyOf(distinct), index), List.copyOf(theirValues));
    }

    public static Set<Value> setOf(Collection<Value> members) {
        if (members instanceof OrderedKeys<Value> set) {
            return set;
        }
        List<Value> listed = List.copyOf(members);
        return of(listed, listed).keySet();
    }

    public OrderedMap<K> with(K key, Value value) {
        int position = keys.positionOf(key);
        var changed = new ArrayList<>(values);
        if (position >= 0) {
            changed.set(position, value);
            return withValues(changed);
        }
        var more = new ArrayList<>(keys.list);
        more.add(key);
        changed.add(value);
        return of(more, changed);
    }

    public OrderedMap<K> withValues(List<Value> inOrder) {
        requireSameSize(keys.list, inOrder);
        return new OrderedMap<>(keys, List.copyOf(inOrder));
    }

    @Override
    public @Nullable Value get(Object key) {
        int position = keys.positionOf(key);
        return position < 0 ? null : values.get(position);
    }

    @Override
    public boolean containsKey(Object key) {
        return keys.positionOf(key) >= 0;
    }

    @Override
    public int size() {
        return keys.size();
    }

    @Override
    public Collection<Value> values() {
        return values;
    }

    @Override
    public Set<K> keySet() {
        return keys;
    }

    @Override
    public Set<Entry<K, Value>> entrySet() {
        List<Entry<K, Value>> entries = new AbstractList<>() {
            @Override
            public Entry<K, Value> get(int position) {
                return Map.entry(keys.list.get(position), values.get(position));
            }

            @Override
            public int size() {
                return keys.size();
            }
        };
        return new SetView<>(
                entries,
                other -> other instanceof Entry<?, ?> entry && entry.getValue().equals(get(entry.getKey())));
    }

    private static void requireSameSize(List<?> keys, List<Value> values) {
        if (keys.size() != values.size()) {
            throw new IllegalArgumentException("There are " + values.size() + " values for " + keys.size() + " keys.");
        }
    }
}
