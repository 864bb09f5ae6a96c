package dev.kagari.core.save;

import java.security.SecureRandom;
import java.util.Random;

/** Makes the IDs that break ties follow a seed. */
public final class SeededIds {
    private SeededIds() {}

    public static void use(long seed) {
        Ids.source = new Random(~seed);
    }

    public static void restore() {
        Ids.source = new SecureRandom();
    }
}
