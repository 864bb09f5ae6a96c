package dev.kagari.api;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One wiring that serves many players, who share its threads and its connections. Thread-safe. */
public interface Players extends Closeable {
    /**
     * One player's stay.
     *
     * @param player the player's namespace, or null for the game's only player
     * @param provided what the backends that live for one visit can ask for, beside the builder's objects
     * @param warnings hears this visit's warnings in place of the builder's listener, unless null
     */
    record Visit(
            @Nullable String player,
            Map<Class<?>, Object> provided,
            @Nullable Consumer<Warning> warnings) {
        public static Visit of(@Nullable String player) {
            return new Visit(player, Map.of(), null);
        }

        public <T> Visit provide(Class<T> type, T object) {
            var more = new HashMap<>(provided);
            more.put(type, object);
            return new Visit(player, Map.copyOf(more), warnings);
        }

        public Visit onWarning(Consumer<Warning> listener) {
            return new Visit(player, provided, listener);
        }
    }

    /** Opens one player's saves. Close them when the player leaves, which flushes and releases nothing shared. */
    default Kagari open(String player) throws IOException {
        return open(Visit.of(player));
    }

    Kagari open(Visit visit) throws IOException;

    /** Closes the players who are still open, and then the storage. If it throws, it can be tried again. */
    @Override
    void close() throws IOException;
}
