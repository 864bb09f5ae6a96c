package dev.kagari.json;

/** The memory that one file may still take. The counts are estimates in bytes, made before it is taken. */
public class HeapBudget {
    /** Leaves the collector room in a heap of 256 MiB. */
    private static final long HEAP = 176L << 20;

    private long held;

    public HeapBudget(byte[] file) throws Limits.Exceeded {
        Limits.checkSize(file.length);
        held = file.length;
    }

    /** Counts memory that stays in use. */
    public final void hold(long bytes) throws Limits.Exceeded {
        checkRoom(bytes);
        held += bytes;
    }

    /** Checks for memory that is needed for a while. */
    public final void checkRoom(long bytes) throws Limits.Exceeded {
        if (held + bytes > HEAP) {
            throw new Limits.Exceeded("its values need more than " + (HEAP >> 20) + " MiB of memory");
        }
    }
}
