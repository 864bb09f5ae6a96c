package dev.kagari.api.state;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Value;
import dev.kagari.api.diff.Patch;
import java.util.Map;
import java.util.NoSuchElementException;

/**
 * A state game at one time. Immutable. Derive each from the one before, and a commit costs only what changed.
 *
 * @param parts what a {@link SavedGame} holds besides variables: {@code element/ID}, {@code service/NAME}, {@code
 *     stage}, {@code stack}, {@code asyncStacks}, and marks of its own
 */
public record Moment(String title, Variables variables, Variables parts) {
    public static final Moment EMPTY = new Moment("", Variables.EMPTY, Variables.EMPTY);

    public Moment {
        requireNonNull(title, "A title cannot be null. Use the empty text.");
    }

    public static Moment of(String title, Map<String, Value> variables) {
        return new Moment(title, Variables.of(variables), Variables.EMPTY);
    }

    public Moment titled(String other) {
        return new Moment(other, variables, parts);
    }

    public Moment with(String name, Value value) {
        return new Moment(title, variables.with(name, value), parts);
    }

    public Moment with(String name, long value) {
        return with(name, Value.of(value));
    }

    public Moment with(String name, double value) {
        return with(name, Value.of(value));
    }

    public Moment with(String name, boolean value) {
        return with(name, Value.of(value));
    }

    public Moment with(String name, String value) {
        return with(name, Value.of(value));
    }

    public Moment without(String name) {
        return new Moment(title, variables.without(name), parts);
    }

    public Moment withParts(Variables other) {
        return new Moment(title, variables, other);
    }

    /** The way to another moment, which holds only what differs, down to single fields and items. */
    public HistoryStrategy.Link changesTo(Moment other) {
        return Patch.between(this, other);
    }

    /** A variable. Throws {@link NoSuchElementException} if there is none of that name. */
    public Value get(String name) {
        Value value = variables.get(name);
        if (value == null) {
            throw new NoSuchElementException("There is no variable \"" + name + "\".");
        }
        return value;
    }
}
