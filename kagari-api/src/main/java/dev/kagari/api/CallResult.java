package dev.kagari.api;

/** What a story's function returned, and the text that it printed. */
public record CallResult(Value value, String text) {}
