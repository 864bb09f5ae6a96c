package dev.kagari.core.save;

import java.security.SecureRandom;
import java.util.Random;

/** Random numbers that tell playthroughs, branches and writers apart, whatever the story's seed and the clock. */
public final class Ids {
    // Not final, so that a seeded simulation can be run again to the same end.
    static volatile Random source = new SecureRandom();

    private Ids() {}

    public static long next() {
        return source.nextLong();
    }
}
