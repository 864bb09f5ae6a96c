package dev.kagari.engines.narraleaf;

import dev.kagari.json.Limits;

/** The memory that one file may still take. The counts are estimates in bytes, made before it is taken. */
final class Budget {
    /** Leaves the collector room in a heap of 256 MiB. */
    private static final long HEAP = 176L << 20;

    private long held;

    Budget(byte[] file) throws Limits.Exceeded {
        Limits.checkSize(file.length);
        held = file.length;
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
}
