package dev.kagari.core.trace;

import dev.kagari.api.story.Snapshot;

/**
 * The snapshot that a save holds.
 *
 * @param turn the turn at whose stop it was taken; one past the turns means the last segment
 * @param caption the last line before it
 */
public record ChoiceSnapshot(int turn, Caption caption, Snapshot snapshot) {}
