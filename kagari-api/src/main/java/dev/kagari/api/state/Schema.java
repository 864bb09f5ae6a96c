package dev.kagari.api.state;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Value;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The game's own version of its state, and the way from each older one. Version 1 needs no step; an imported save has
 * that version. Immutable.
 *
 * @param steps the first leads from version 1 to 2, the next from 2 to 3, and so on
 */
public record Schema(List<UnaryOperator<Moment>> steps) {
    public static final Schema FIRST = new Schema(List.of());

    public Schema {
        steps = List.copyOf(steps);
    }

    public int version() {
        return steps.size() + 1;
    }

    /** Adds the next version. A load runs the step on every moment of an older save, those of its history too. */
    public Schema then(int version, UnaryOperator<Moment> step) {
        if (version != version() + 1) {
            throw new IllegalArgumentException(String.format(
                    "Version %s cannot follow version %s. Add the steps in order, one for each version.",
                    version, version()));
        }
        return new Schema(Stream.concat(steps.stream(), Stream.of(step)).collect(toImmutableList()));
    }

    /**
     * A step that renames a field. A path is names joined by dots, such as {@code party.*.xp}. It begins at a variable or a
     * service, and {@code *} stands for every item or entry. These steps follow shared references, and pass over what a moment lacks.
     */
    public static UnaryOperator<Moment> rename(String path, String newName) {
        return FieldPath.step(
                path,
                (owner, name) ->
                        owner.values().containsKey(name) ? owner.without(name).with(newName, owner.get(name)) : owner);
    }

    /** A step that gives a field a value wherever it is missing. */
    public static UnaryOperator<Moment> add(String path, Value value) {
        return FieldPath.step(
                path, (owner, name) -> owner.values().containsKey(name) ? owner : owner.with(name, value));
    }

    public static UnaryOperator<Moment> remove(String path) {
        return FieldPath.step(path, Value.Fields::without);
    }

    /** A step that changes a field's value. */
    public static UnaryOperator<Moment> convert(String path, UnaryOperator<Value> change) {
        return FieldPath.step(
                path,
                (owner, name) ->
                        owner.values().containsKey(name) ? owner.with(name, change.apply(owner.get(name))) : owner);
    }
}
