package dev.kagari.engines.flash;

import dev.kagari.api.Value;
import dev.kagari.json.Limits;
import java.util.Collection;

/** What one file has cost so far. References make a file's length no bound on what it holds. */
final class Budget {
    /** Leaves the collector room in a heap of 256 MiB. */
    private static final long HEAP = 176L << 20;

    private static final int VALUE_BYTES = 4;
    private static final int VISIT = 16;
    /** Small maps are compared each key with each, which multiplies as they nest. */
    private static final int MOST_UNINDEXED = 8;

    private long unpacked;
    private long compared;
    private long held;
    private int deepest;

    Budget(byte[] file) throws Limits.Exceeded {
        Limits.checkSize(file.length);
        held = file.length;
    }

    /** The size so far, with each reference spelled out. */
    long unpacked() {
        return unpacked;
    }

    void unpack(long bytes) throws Limits.Exceeded {
        unpacked += bytes;
        if (unpacked > Limits.BYTES) {
            throw new Limits.Exceeded("it unpacks to more than " + (Limits.BYTES >> 20) + " MiB");
        }
    }

    /** Counts a value's place in whatever holds it. */
    void value(int depth) throws Limits.Exceeded {
        reach(depth);
        unpack(VALUE_BYTES);
        // Lists grow by copying, and are copied once more when they are done.
        hold(3 * VALUE_BYTES);
    }

    /** Counts comparing a dictionary's key with others, which happens again for each dictionary whose key it lies in. */
    private void compare(Value key, long times) throws Limits.Exceeded {
        compared +=
                times * (key instanceof Value.Text text ? VISIT + text.value().length() : VISIT);
        if (compared > Limits.BYTES) {
            throw new Limits.Exceeded("its dictionaries' keys are too large");
        } else if (key instanceof Value.Items items) {
            compareAll(items.values(), times);
        } else if (key instanceof Value.Fields fields) {
            compareAll(fields.values().values(), times);
        } else if (key instanceof Value.Opaque opaque) {
            compare(opaque.description(), times);
        } else if (key instanceof Value.Pairs pairs) {
            int size = pairs.values().size();
            compareAll(pairs.values().keySet(), size <= MOST_UNINDEXED ? times * size : times);
            compareAll(pairs.values().values(), times);
        }
    }

    void compareAll(Collection<Value> keys, long times) throws Limits.Exceeded {
        for (Value key : keys) {
            compare(key, times);
        }
    }

    /** Counts an estimate of memory, before it is taken. */
    void hold(long bytes) throws Limits.Exceeded {
        checkRoom(bytes);
        held += bytes;
    }

    void checkRoom(long bytes) throws Limits.Exceeded {
        if (held + bytes > HEAP) {
            throw new Limits.Exceeded("its values need more than " + (HEAP >> 20) + " MiB of memory");
        }
    }

    void reach(int depth) throws Limits.Exceeded {
        Limits.checkDepth(depth);
        deepest = Math.max(deepest, depth);
    }

    /** Returns the greatest depth reached, and goes on from another. */
    int swapDeepest(int depth) {
        int reached = deepest;
        deepest = depth;
        return reached;
    }
}
