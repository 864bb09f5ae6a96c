package dev.kagari.core.util;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Closes things in the reverse of the order in which they were added. One that fails does not stop the rest. */
public final class Closer implements Closeable {
    private final Deque<Closeable> open = new ArrayDeque<>();

    public void add(Closeable closeable) {
        open.push(closeable);
    }

    @Override
    public void close() throws IOException {
        IOException failure = null;
        while (!open.isEmpty()) {
            try {
                open.pop().close();
            } catch (Throwable e) {
                if (failure == null) {
                    failure = e instanceof IOException own ? own : new IOException(e.toString(), e);
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
