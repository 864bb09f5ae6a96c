package dev.kagari.api;

import java.io.IOException;
import java.util.Map;

/** Values that are outside every slot, such as the volume. No load or rewind changes them. Thread-safe. */
public interface Settings {
    /** Sorted by name. */
    Map<String, Value> all();

    Value get(String name, Value otherwise);

    /**
     * Returns at once, and stores the value in the background.
     *
     * @throws IllegalArgumentException if the name and the value take more than 64 KiB
     */
    void set(String name, Value value);

    void remove(String name);

    /** Waits until the settings are stored. */
    void flush() throws IOException;
}
