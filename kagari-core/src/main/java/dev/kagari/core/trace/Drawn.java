package dev.kagari.core.trace;

import dev.kagari.api.story.Draw;

/** The outcome of one of a story's random draws. See {@link Draw}. */
public record Drawn(String place, String use, long outcome) {}
