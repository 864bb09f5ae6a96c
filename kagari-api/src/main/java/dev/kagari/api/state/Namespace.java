package dev.kagari.api.state;

import dev.kagari.api.Value;
import java.util.NoSuchElementException;

/** Named values of a {@link SavedGame}. In a moment, each namespace is one variable: an object of its values. */
public interface Namespace {
    /** Throws {@link NoSuchElementException} if there is no such value. */
    Value get(String name);

    Value.Fields values();

    void set(String name, Value value);

    /** Removes a value, or returns it to its default if it has one. */
    void remove(String name);

    /** Goes back to the defaults, as a scene's locals do when it is left. */
    void reset();
}
