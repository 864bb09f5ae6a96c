package dev.kagari.api.state;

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
            throw new IllegalArgumentException(
                    "Version %s cannot follow version %s. Add the steps in order, one for each version."
                            .formatted(version, version()));
        }
        return new Schema(Stream.concat(steps.stream(), Stream.of(step)).toList());
    }
}
