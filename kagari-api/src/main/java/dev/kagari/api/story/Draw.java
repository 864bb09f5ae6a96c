package dev.kagari.api.story;

import java.util.List;

/**
 * A random number that a run has drawn, for an engine whose later draws shift when a patch adds one.
 *
 * @param use tells it from the other draws of its place, and stays the same when lines are added or the place is
 *     renamed. It is a letter for its kind, what would survive an edit of it, a dot, and the rest
 * @param labels if the outcome is a position among things that a patch can reorder, a short name for each
 * @param callers if a function draws, a term like a use for each call that has led there
 */
public record Draw(
        String place, String use, long least, long most, long outcome, List<String> labels, List<String> callers) {
    /** A draw that is not made in a function. */
    public Draw(String place, String use, long least, long most, long outcome, List<String> labels) {
        this(place, use, least, most, outcome, labels, List.of());
    }
}
