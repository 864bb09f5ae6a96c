package dev.kagari.api;

import org.jspecify.annotations.Nullable;

/**
 * A step that the player has been shown.
 *
 * @param reply the text of the option taken or the answer given there, if any
 */
public record BacklogEntry(Position position, @Nullable String reply) {}
