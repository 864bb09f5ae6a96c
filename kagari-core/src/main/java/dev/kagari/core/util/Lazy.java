package dev.kagari.core.util;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out once, at its first use. Thread-safe. */
public final class Lazy<T> implements Supplier<T> {
    private @Nullable Supplier<T> work;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> work) {
        this.work = work;
    }

    @Override
    public T get() {
        T known = value;
        return known != null ? known : compute();
    }

    private synchronized T compute() {
        if (work != null) {
            value = work.get();
            work = null;
        }
        return requireNonNull(value);
    }
}
