package dev.kagari.api.internal;

import dev.kagari.api.Value;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Hashes with a seed for each process, so that no save can be built whose keys all collide. */
final class Hashes {
    private static final long SEED = ThreadLocalRandom.current().nextLong();

    private Hashes() {}

    static long of(String text, int salt) {
        long hash = SEED + salt;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash + text.charAt(i));
        }
        return mix(hash);
    }

    /** Of text or of a value, alike for equal ones. */
    static long of(Object key) {
        if (key instanceof String text) {
            return of(text, 0);
        } else if (key instanceof Value.Text text) {
            return of(text.value(), 1);
        } else if (key instanceof Value.Int number) {
            return mix(mix(SEED + number.value()));
        } else if (key instanceof Value.Real number) {
            return mix(mix(SEED ^ Double.doubleToLongBits(number.value())));
        } else if (key instanceof Value.Items items) {
            return items.values().stream().mapToLong(Hashes::of).reduce(SEED, (hash, item) -> mix(hash + item));
        } else if (key instanceof Value.Members members) {
            return mix(members.values().stream().mapToLong(Hashes::of).sum());
        } else if (key instanceof Value.Fields fields) {
            return ofEntries(fields.values());
        } else if (key instanceof Value.Pairs pairs) {
            return ofEntries(pairs.values());
        }
        return key instanceof Value.Opaque opaque ? mix(of(opaque.description())) : of(key.toString(), 2);
    }

    private static long ofEntries(Map<?, Value> entries) {
        return entries.entrySet().stream()
                .mapToLong(entry -> mix(mix(of(entry.getKey())) + of(entry.getValue())))
                .sum();
    }

    static long mix(long bits) {
        long spread = bits * 0x9E3779B97F4A7C15L;
        return spread ^ (spread >>> 32);
    }
}
