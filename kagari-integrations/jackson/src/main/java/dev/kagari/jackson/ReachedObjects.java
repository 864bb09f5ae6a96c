package dev.kagari.jackson;

import java.util.ArrayList;
import java.util.List;

/**
 * A set of objects by identity. One large array of references, as an identity map has, would be in the collector's old
 * generation, where each store into it costs several times the rest of mapping an object.
 */
final class ReachedObjects {
    private static final int CHUNK = 1024;
    /** Below these bits of an object's hash, a slot has its number from 1. No save has room for more. */
    private static final int TAG = -1 << 26;

    /** In the order in which they came. */
    private final List<Object[]> chunks = new ArrayList<>();
    /** Open addressing, and as small as can be, since each visit to it is likely to miss the cache. */
    private int[] slots;

    private int size;

    ReachedObjects(int expected) {
        slots = new int[Integer.highestOneBit(Math.max(8, expected) * 3 / 2) * 2];
    }

    int size() {
        return size;
    }

    /** False if it is here already. */
    boolean add(Object object) {
        if (!place(object, size)) {
            return false;
        } else if (size % CHUNK == 0) {
            chunks.add(new Object[CHUNK]);
        }
        chunks.get(size / CHUNK)[size % CHUNK] = object;
        if (++size > slots.length / 3 * 2) {
            slots = new int[2 * slots.length];
            for (int number = 0; number < size; number++) {
                place(get(number), number);
            }
        }
        return true;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean place(Object object, int number) {
        int hash = System.identityHashCode(object);
        int slot = hash & (slots.length - 1);
        for (int held = slots[slot]; held != 0; held = slots[slot]) {
            if ((held & TAG) == (hash & TAG) && get((held & ~TAG) - 1) == object) {
                return false;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = (hash & TAG) | (number + 1);
        return true;
    }

    private Object get(int number) {
        return chunks.get(number / CHUNK)[number % CHUNK];
    }
}
