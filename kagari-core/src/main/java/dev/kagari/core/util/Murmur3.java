package dev.kagari.core.util;

import dev.kagari.api.backport.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The first 64 bits of MurmurHash3, x64 128, with the seed 0. Stored stamps depend on its exact values. */
public final class Murmur3 {
    private static final long C1 = 0x87c37b91114253d5L;
    private static final long C2 = 0x4cf5ad432745937fL;
    private static final int BLOCK = 16;

    private final ByteBuffer partial = ByteBuffer.allocate(BLOCK).order(ByteOrder.LITTLE_ENDIAN);
    private long h1;
    private long h2;
    private long length;

    public static long of(byte[] bytes) {
        return new Murmur3().add(ByteBuffer.wrap(bytes)).finish();
    }

    public static long of(long number) {
        return of(ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(number)
                .array());
    }

    public Murmur3 add(ByteBuffer bytes) {
        ByteBuffer in = bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
        length += in.remaining();
        while (in.hasRemaining()) {
            if (partial.position() == 0 && in.remaining() >= BLOCK) {
                int at = in.position();
                for (int last = in.limit() - BLOCK; at <= last; at += BLOCK) {
                    mixBlock(in.getLong(at), in.getLong(at + Long.BYTES));
                }
                Bytes.moveTo(in, at);
            } else if (!partial.put(in.get()).hasRemaining()) {
                mixBlock(partial.getLong(0), partial.getLong(Long.BYTES));
                Bytes.moveTo(partial, 0);
            }
        }
        return this;
    }

    public long finish() {
        partial.put(new byte[partial.remaining()]);
        h1 ^= mixLow(partial.getLong(0)) ^ length;
        h2 ^= mixHigh(partial.getLong(Long.BYTES)) ^ length;
        h1 += h2;
        h2 += h1;
        return avalanche(h1) + avalanche(h2);
    }

    private void mixBlock(long low, long high) {
        h1 = (Long.rotateLeft(h1 ^ mixLow(low), 27) + h2) * 5 + 0x52dce729;
        h2 = (Long.rotateLeft(h2 ^ mixHigh(high), 31) + h1) * 5 + 0x38495ab5;
    }

    private static long mixLow(long word) {
        return Long.rotateLeft(word * C1, 31) * C2;
    }

    private static long mixHigh(long word) {
        return Long.rotateLeft(word * C2, 33) * C1;
    }

    private static long avalanche(long hash) {
        long first = (hash ^ (hash >>> 33)) * 0xff51afd7ed558ccdL;
        long second = (first ^ (first >>> 33)) * 0xc4ceb9fe1a85ec53L;
        return second ^ (second >>> 33);
    }
}
