package dev.kagari.core.trace;

import static java.util.Objects.requireNonNull;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list that grows at its end in constant time, so that a save can share all that came before. Older items
 * can be held as blocks, which are unpacked only while they are read. Thread-safe.
 */
public final class PersistentList<T> {
    /** Some items in a smaller form. */
    public interface Block<T> {
        List<T> unpack();
    }

    /** The block that ends a list, and the list before it. */
    public record Packed<T>(PersistentList<T> before, Block<T> block) {}

    // Null in the empty list, and where a block has taken their place. Whoever finds null asks again under the lock.
    private @Nullable PersistentList<T> rest;
    private @Nullable T last;
    private final int size;
    private @Nullable Packing<T> packing;

    private static final class Packing<T> {
        final Packed<T> packed;
        WeakReference<PersistentList<T>> unpacked = new WeakReference<>(null);

        Packing(Packed<T> packed) {
            this.packed = packed;
        }
    }

    private PersistentList(@Nullable PersistentList<T> rest, @Nullable T last, int size) {
        this.rest = rest;
        this.last = last;
        this.size = size;
    }

    public static <T> PersistentList<T> empty() {
        return new PersistentList<>(null, null, 0);
    }

    public static <T> PersistentList<T> of(List<T> items) {
        return PersistentList.<T>empty().plusAll(items);
    }

    public PersistentList<T> plus(T item) {
        return new PersistentList<>(this, item, size + 1);
    }

    public PersistentList<T> plus(Block<T> block, int items) {
        var longer = new PersistentList<T>(null, null, size + items);
        longer.pack(new Packed<>(this, block));
        return longer;
    }

    /** Lets go of the items that a block holds. The list reads as before. */
    public synchronized void pack(Packed<T> packed) {
        packing = new Packing<>(packed);
        rest = null;
    }

    /** Null unless a block ends here. */
    public @Nullable Packed<T> packed() {
        if (rest != null) {
            return null;
        }
        synchronized (this) {
            return packing == null ? null : packing.packed;
        }
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public T last() {
        T known = last;
        return known != null ? known : unpackLast();
    }

    public PersistentList<T> withoutLast() {
        PersistentList<T> known = rest;
        return known != null ? known : unpack();
    }

    public PersistentList<T> first(int count) {
        PersistentList<T> chain = this;
        while (chain.size > count) {
            Packed<T> packed = chain.packed();
            chain = packed != null && packed.before.size >= count ? packed.before : chain.withoutLast();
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

    private PersistentList<T> plusAll(List<T> items) {
        PersistentList<T> chain = this;
        for (T item : items) {
            chain = chain.plus(item);
        }
        return chain;
    }

    private synchronized T unpackLast() {
        if (last == null) {
            unpack();
        }
        return requireNonNull(last);
    }

    private synchronized PersistentList<T> unpack() {
        Packing<T> own = requireNonNull(packing);
        PersistentList<T> known = own.unpacked.get();
        if (known == null) {
            PersistentList<T> whole = own.packed.before.plusAll(own.packed.block.unpack());
            last = last == null ? whole.last() : last;
            known = whole.withoutLast();
            own.unpacked = new WeakReference<>(known);
        }
        return known;
    }
}
