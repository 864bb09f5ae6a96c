package dev.kagari.core.save;

import java.security.SecureRandom;

/** Random numbers that tell playthroughs, branches and writers apart, whatever the story's seed and the clock. */
public final class Ids {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Ids() {}

    public static long next() {
        return RANDOM.nextLong();
    }
}
