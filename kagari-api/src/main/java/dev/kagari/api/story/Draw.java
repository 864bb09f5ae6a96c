package dev.kagari.api.story;

/**
 * A random number that a run has drawn, for an engine whose later draws shift when a patch adds one.
 *
 * @param use tells it from the other draws of its place, and stays the same when lines are added or the place is
 *     renamed. Its first character is its kind, and only a draw of that kind can stand in for it
 */
public record Draw(String place, String use, long least, long most, long outcome) {}
