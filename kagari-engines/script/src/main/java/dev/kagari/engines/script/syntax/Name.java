package dev.kagari.engines.script.syntax;

/** An identifier or a loop's label. */
public record Name(String text, SourceSpan span) {}
