package dev.kagari.api.diff;

import dev.kagari.api.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What turns one value into another, down to the order of its fields. */
public sealed interface Change {
    /** The new value, whole. */
    record Replace(Value value) implements Change {}

    /**
     * Changes within a list, an object, a set or a map. Each list of positions rises.
     *
     * @param changed entries whose values change, by their old positions
     * @param removed old positions
     * @param added entries by their new positions
     */
    record Edit(List<Inner> changed, List<Integer> removed, List<Added> added) implements Change {}

    /** A change to one entry's value. */
    record Inner(int position, Change change) {}

    /** A new entry. Only an object's or a map's has a key. */
    record Added(int position, @Nullable Value key, Value value) {}
}
