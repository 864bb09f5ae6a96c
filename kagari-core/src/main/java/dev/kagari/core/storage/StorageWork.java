package dev.kagari.core.storage;

import java.io.IOException;

/** Work that may fail on storage. */
@FunctionalInterface
public interface StorageWork<T> {
    T run() throws IOException;

    /** The same for work that gives nothing back. */
    @FunctionalInterface
    interface Action {
        void run() throws IOException;
    }

    /** The same for work on one item. */
    @FunctionalInterface
    interface On<T> {
        void run(T item) throws IOException;
    }
}
