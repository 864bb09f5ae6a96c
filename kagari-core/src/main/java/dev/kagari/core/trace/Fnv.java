package dev.kagari.core.trace;

/** The 64-bit FNV-1a hash over UTF-16 code units. Saves and read flags depend on its exact values. */
public final class Fnv {
    public static final long START = 0xcbf29ce484222325L;

    private static final long PRIME = 0x100000001b3L;

    private Fnv() {}

    public static long add(long hash, int unit) {
        return (hash ^ unit) * PRIME;
    }

    public static long add(long hash, String text) {
        long sum = hash;
        for (int i = 0; i < text.length(); i++) {
            sum = add(sum, text.charAt(i));
        }
        return sum;
    }

    /** A few bits that depend on all of the hash; its own top bits hardly depend on the last unit. */
    static long fold(long hash, int bits) {
        return (hash * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - bits);
    }
}
