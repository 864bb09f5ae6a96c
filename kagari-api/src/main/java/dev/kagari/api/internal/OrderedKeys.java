package dev.kagari.api.internal;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Distinct keys in the order of insertion. Maps that differ only in their values share one. */
final class OrderedKeys<K> extends AbstractSet<K> {
    final List<K> list;
    /** Open addressing: the position of a key plus one, or 0. Null for a few keys. */
    private final int @Nullable [] index;

    OrderedKeys(List<K> list, int @Nullable [] index) {
        this.list = list;
        this.index = index;
    }

    @Override
    public boolean contains(Object key) {
        return positionOf(key) >= 0;
    }

    @Override
    public Iterator<K> iterator() {
        return list.iterator();
    }

    @Override
    public int size() {
        return list.size();
    }

    int positionOf(Object key) {
        return index == null ? list.indexOf(key) : index[slotOf(key, list, index)] - 1;
    }

    static int slotOf(Object key, List<?> keys, int[] index) {
        int slot = (int) Hashes.of(key) & (index.length - 1);
        while (index[slot] != 0 && !keys.get(index[slot] - 1).equals(key)) {
            slot = (slot + 1) & (index.length - 1);
        }
        return slot;
    }
}
