package dev.kagari.core.trace;

import dev.kagari.api.story.Opening;

/** A game as the path that led to it: its opening, its legs, and the last route, which ends at the saved step. */
public record Trace(Opening opening, Chain<Leg> legs, Route last) {}
