package dev.kagari.engines.twine;

import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import java.util.List;

/** What one file may still cost. The counts are estimates in bytes, made before the memory is taken. */
final class Budget {
    /** Leaves the collector room in a heap of 256 MiB. */
    private static final long HEAP = 176L << 20;

    private static final int VISIT = 16;
    private static final int TABLE = 80;
    private static final int KEY = 24;
    /** Small sets and maps are compared each key with each, which multiplies as they nest. */
    private static final int MOST_UNINDEXED = 8;

    private long unpacked;
    private long copied;
    private long held;

    Budget(byte[] file) throws Limits.Exceeded {
        Limits.checkSize(file.length);
        held = file.length;
    }

    /** Counts text that was compressed. Text that is refused is not counted, so the file's other saves can be read. */
    void unpack(long chars) throws Limits.Exceeded {
        checkUnpacking(chars);
        unpacked += 2 * chars;
    }

    void checkUnpacking(long chars) throws Limits.Exceeded {
        if (unpacked + 2 * chars > Limits.BYTES) {
            throw new Limits.Exceeded("it unpacks to more than " + (Limits.BYTES >> 20) + " MiB");
        }
    }

    /** Counts memory that stays in use. */
    void hold(long bytes) throws Limits.Exceeded {
        checkRoom(bytes);
        held += bytes;
    }

    /** Checks for memory that is needed for a while. */
    void checkRoom(long bytes) throws Limits.Exceeded {
        if (held + bytes > HEAP) {
            throw new Limits.Exceeded("its values need more than " + (HEAP >> 20) + " MiB of memory");
        }
    }

    /** Counts what is made of earlier values, which the file's length does not bound. */
    void copy(long bytes) throws Limits.Exceeded {
        work(bytes);
        hold(bytes);
    }

    /** Counts a value in full, however much of it is shared: storing it will visit all of it. */
    void visit(Value value) throws Limits.Exceeded {
        work(value instanceof Value.Text text ? VISIT + 2L * text.value().length() : VISIT);
        for (Value child : Values.children(value)) {
            visit(child);
        }
    }

    /** Counts building a set or map of these keys. Sets within sets are hashed or compared again at each level. */
    void index(List<Value> keys) throws Limits.Exceeded {
        hold(TABLE + (long) KEY * keys.size());
        for (Value key : keys) {
            if (!Values.children(key).isEmpty()) {
                compare(key, 1);
            }
        }
    }

    private void compare(Value value, long times) throws Limits.Exceeded {
        work(times
                * (value instanceof Value.Text text ? VISIT + 2L * text.value().length() : VISIT));
        int size = value instanceof Value.Members set
                ? set.values().size()
                : value instanceof Value.Pairs map ? map.values().size() : 1;
        for (Value child : Values.children(value)) {
            compare(child, size <= MOST_UNINDEXED ? times * size : times);
        }
    }

    private void work(long bytes) throws Limits.Exceeded {
        if (copied + bytes > Limits.BYTES) {
            throw new Limits.Exceeded("its history expands to more than " + (Limits.BYTES >> 20) + " MiB");
        }
        copied += bytes;
    }
}
