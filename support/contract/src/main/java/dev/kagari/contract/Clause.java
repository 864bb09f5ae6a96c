package dev.kagari.contract;

import dev.kagari.api.storage.Backend;

/** One thing that {@link Backend} promises. */
public enum Clause {
    ABSENT_KEY("An absent key reads, lists and deletes as nothing"),
    LAST_WRITE("A read gives the bytes and the revision of the last write"),
    WHOLE_VALUES("Empty and large values come back whole"),
    OWN_ARRAYS("Arrays are not shared with the caller"),
    CURRENT_REVISION("A write at the current revision succeeds"),
    STALE_REVISION("A stale write conflicts and changes nothing"),
    DELETED_REVISION("A revision from before a delete is stale"),
    LISTING("A listing holds only the live keys under its prefix"),
    RACING_WRITES("Racing writes never mix"),
    RACING_CONDITIONS("Racing conditional writes lose no increment"),
    DURABILITY("Values and deletes outlive the backend");

    private final String promise;

    Clause(String promise) {
        this.promise = promise;
    }

    public String promise() {
        return promise;
    }
}
