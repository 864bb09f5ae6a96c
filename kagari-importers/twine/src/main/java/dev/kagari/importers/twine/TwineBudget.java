package dev.kagari.importers.twine;

import dev.kagari.api.Value;
import dev.kagari.json.HeapBudget;
import dev.kagari.json.Limits;
import java.util.List;

/** What one file may still cost. The counts are estimates in bytes, made before the memory is taken. */
final class TwineBudget extends HeapBudget {
    private static final int VISIT = 16;
    private static final int TABLE = 80;
    private static final int KEY = 24;

    private long unpacked;
    private long copied;

    TwineBudget(byte[] file) throws Limits.Exceeded {
        super(file);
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

    /** Counts what is made of earlier values, which the file's length does not bound. */
    void copy(long bytes) throws Limits.Exceeded {
        work(bytes);
        hold(bytes);
    }

    /** Counts a value in full, however much of it is shared: storing it will visit all of it. */
    void visit(Value value) throws Limits.Exceeded {
        work(value instanceof Value.Text text ? VISIT + 2L * text.value().length() : VISIT);
        for (Value child : TwineValues.children(value)) {
            visit(child);
        }
    }

    /** Counts building a set or map of these keys. Sets within sets are hashed again at each level. */
    void index(List<Value> keys) throws Limits.Exceeded {
        hold(TABLE + (long) KEY * keys.size());
        for (Value key : keys) {
            if (!TwineValues.children(key).isEmpty()) {
                visit(key);
            }
        }
    }

    private void work(long bytes) throws Limits.Exceeded {
        if (copied + bytes > Limits.BYTES) {
            throw new Limits.Exceeded("its history expands to more than " + (Limits.BYTES >> 20) + " MiB");
        }
        copied += bytes;
    }
}
