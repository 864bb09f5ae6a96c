package dev.kagari.api.storage;

/** A value and its revision. The bytes belong to the reader. */
@SuppressWarnings("ArrayRecordComponent") // A save can be large, so it is handed over and not copied.
public record Stored(byte[] bytes, Revision revision) {}
