package dev.kagari.core.trace;

import dev.kagari.api.story.Step;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Finds an equal value met lately, so that a long game which goes round the same choices holds each of them once. */
public final class Interner {
    private static final int MOST = 4096;

    private final Map<Object, Object> values = new HashMap<>();
    private final Map<Step, Stop> stops = new HashMap<>();

    @SuppressWarnings("unchecked") // The key is the value.
    public <T> T of(T value) {
        return (T) remember(values, value, value);
    }

    /** By the step, since comparing stops would mean working out their prints. */
    public Stop stopFor(Step step, Stop stop) {
        return remember(stops, step, stop);
    }

    private static <K, V> V remember(Map<K, V> known, K key, V value) {
        if (known.size() == MOST) {
            known.clear();
        }
        return Objects.requireNonNullElse(known.putIfAbsent(key, value), value);
    }
}
