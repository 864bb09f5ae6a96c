package dev.kagari.api;

import java.util.List;

/**
 * One option of a choice.
 *
 * @param stable whether the author gave the ID, so that it outlives patches. Any other ID ends in {@code #n}, the
 *     option's position in the source, hidden options counted
 */
public record Option(String id, boolean stable, String text, List<String> tags) {}
