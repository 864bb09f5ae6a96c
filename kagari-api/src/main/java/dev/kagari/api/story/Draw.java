package dev.kagari.api.story;

import java.util.List;

/**
 * A random number that a run of a {@link StableDrawStory} has drawn.
 *
 * @param labels if the outcome is a position among things that a patch can reorder, a short name for each
 * @param callers if a function draws, a short term for each call that has led there, which a patch elsewhere leaves as
 *     it is
 */
public record Draw(
        String place, Id id, long least, long most, long outcome, List<String> labels, List<String> callers) {
    /**
     * Tells a draw from the others of its place. It stays the same when lines are added or the place is renamed.
     *
     * @param kind a letter for the sort of draw. An outcome is never given to a draw of another kind
     * @param shape what would survive an edit of the draw, with no dot in it
     * @param details the rest
     */
    public record Id(char kind, String shape, String details) {
        public Id {
            if (shape.contains(".")) {
                throw new IllegalArgumentException("The shape \"" + shape + "\" has a dot. Use another character.");
            }
        }

        /** Whether the other could be this draw after an edit. */
        public boolean isShapedLike(Id other) {
            return kind == other.kind && shape.equals(other.shape);
        }
    }

    /** A draw of a number, not made in a function. */
    public Draw(String place, Id id, long least, long most, long outcome) {
        this(place, id, least, most, outcome, List.of(), List.of());
    }
}
