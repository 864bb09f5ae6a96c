package dev.kagari.core.trace;

import dev.kagari.api.story.Snapshot;

/**
 * The snapshot that a save holds.
 *
 * @param leg the leg at whose stop it was taken; one past the legs means the last route
 * @param caption the last line before it
 */
public record Bookmark(int leg, Caption caption, Snapshot snapshot) {}
