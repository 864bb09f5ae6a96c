package dev.kagari.engines.script.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;

/** A game's random numbers: one stream for each function and type. Saves depend on them; docs/script.md specifies them. */
final class RandomStreams {
    private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

    /** A stream's key, and how many numbers it has given. */
    record Position(long key, long drawn) {}

    final long seed;
    final Map<String, Position> positions;

    RandomStreams(long seed, Map<String, Position> positions) {
        this.seed = seed;
        this.positions = new HashMap<>(positions);
    }

    RandomStreams copy() {
        return new RandomStreams(seed, positions);
    }

    Map<String, Long> keys() {
        var keys = new HashMap<String, Long>();
        positions.forEach((name, position) -> keys.put(name, position.key()));
        return keys;
    }

    Object draw(Instruction.Draw draw) {
        if (draw.type() instanceof Type.Range range) {
            return range.low() + below(draw.stream(), range.high() - range.low() + 1);
        } else if (draw.type() instanceof Type.Enumeration choices) {
            return choices.variants()
                    .get((int) below(draw.stream(), choices.variants().size()));
        }
        return below(draw.stream(), 2) == 1;
    }

    /** The finaliser of SplitMix64. */
    static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    private long below(String stream, long bound) {
        // The first few numbers would make the small results a little likelier.
        long tooSmall = Long.remainderUnsigned(-bound, bound);
        long number;
        do {
            number = next(stream);
        } while (Long.compareUnsigned(number, tooSmall) < 0);
        return Long.remainderUnsigned(number, bound);
    }

    private long next(String stream) {
        Position before = positions.get(stream);
        var now = before == null ? new Position(keyOf(stream), 1) : new Position(before.key(), before.drawn() + 1);
        positions.put(stream, now);
        return mix(now.key() + now.drawn() * GOLDEN_GAMMA);
    }

    private long keyOf(String stream) {
        long key = mix(seed + GOLDEN_GAMMA);
        for (byte unit : stream.getBytes(UTF_8)) {
            key = mix(key + Byte.toUnsignedInt(unit));
        }
        return key;
    }
}
