package dev.kagari.core.history;

/**
 * Where a save's history is in the persisted one. Moments are numbered along their line of play, and step N leads to
 * moment N. A <em>run</em> is a series of pushes with no undo or load between them, so its steps never change.
 *
 * @param run that of the newest step
 */
public record JournalSpan(long run, long oldest, long current, long newest) {}
