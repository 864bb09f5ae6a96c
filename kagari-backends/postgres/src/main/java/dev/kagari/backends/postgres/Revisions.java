package dev.kagari.backends.postgres;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicLong;

/** One backend's revisions: a random name for it, and then a count. As text they sort in the order of their making. */
final class Revisions {
    private static final HexFormat HEX = HexFormat.of();

    private final String writer = HEX.toHexDigits(new SecureRandom().nextLong());
    private final AtomicLong count = new AtomicLong();

    String next() {
        return writer + HEX.toHexDigits(count.incrementAndGet());
    }

    /** Sorts after all of this backend's, and before those of the next. */
    String end() {
        return writer + "~";
    }
}
