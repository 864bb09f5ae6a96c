package dev.kagari.api.story;

/**
 * What an engine may know of where a line is written. After a patch it helps a load to tell like lines and options apart.
 *
 * @param ownLength how many of the line's first characters are written inside the option last taken, and not in what
 *     other options may lead to as well
 */
public record LineHints(Occurrence occurrence, int ownLength) {
    public static final LineHints NONE = new LineHints(Occurrence.ONLY, 0);

    /** Which of the lines of its place that are written alike this is, counting from 1. */
    public record Occurrence(int number, int count) {
        public static final Occurrence ONLY = new Occurrence(1, 1);
    }
}
