package dev.kagari.api.story;

/** A write to meta, as data. */
public sealed interface Effect {
    /** Adds a name to the seen set. */
    record Mark(String name) implements Effect {}

    /** Adds to a counter. */
    record Add(String counter, long amount) implements Effect {}
}
