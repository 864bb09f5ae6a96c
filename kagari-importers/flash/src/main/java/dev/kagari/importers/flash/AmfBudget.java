package dev.kagari.importers.flash;

import dev.kagari.api.Value;
import dev.kagari.json.HeapBudget;
import dev.kagari.json.Limits;
import java.util.Collection;

/** What one file has cost so far. References make a file's length no bound on what it holds. */
final class AmfBudget extends HeapBudget {
    private static final int VALUE_BYTES = 4;
    private static final int VISIT = 16;

    private long unpacked;
    private long hashed;
    private int deepest;

    AmfBudget(byte[] file) throws Limits.Exceeded {
        super(file);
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

    /** Counts hashing a dictionary's key, which happens again for each dictionary whose key it is in. */
    private void hash(Value key) throws Limits.Exceeded {
        hashed += key instanceof Value.Text text ? VISIT + text.value().length() : VISIT;
        if (hashed > Limits.BYTES) {
            throw new Limits.Exceeded("its dictionaries' keys are too large");
        } else if (key instanceof Value.Items items) {
            hashAll(items.values());
        } else if (key instanceof Value.Fields fields) {
            hashAll(fields.values().values());
        } else if (key instanceof Value.Opaque opaque) {
            hash(opaque.description());
        } else if (key instanceof Value.Pairs pairs) {
            hashAll(pairs.values().keySet());
            hashAll(pairs.values().values());
        }
    }

    void hashAll(Collection<Value> keys) throws Limits.Exceeded {
        for (Value key : keys) {
            hash(key);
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
