package dev.kagari.api;

import java.util.Map;
import java.util.Set;

/** What a player has done over all playthroughs, sorted by name. No load or rewind repeats or undoes it. */
public record Meta(Set<String> seen, Map<String, Long> counters) {}
