package dev.kagari.api.storage;

/** How a conditional write ended. */
public sealed interface WriteResult {
    /** The value is stored. */
    record Written(Revision revision) implements WriteResult {}

    /** The key did not have the expected revision, and nothing has changed. */
    record Conflict() implements WriteResult {}
}
