package dev.kagari.core.save;

import java.util.Collection;
import java.util.concurrent.atomic.AtomicLong;

/** Makes the stamps of one launch. Thread-safe. */
public final class StampSource {
    private final long writer = Ids.next();
    private final AtomicLong writes = new AtomicLong();

    public Stamp after(Collection<Stamp> known) {
        return Stamp.first(new Stamp.Mark(writer, writes.incrementAndGet())).knowing(known);
    }
}
