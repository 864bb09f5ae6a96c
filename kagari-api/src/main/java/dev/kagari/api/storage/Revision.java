package dev.kagari.api.storage;

/** A backend's token for a stored value. It changes whenever the bytes do. */
public record Revision(String token) {
    /** The revision of a key that holds nothing. */
    public static final Revision ABSENT = new Revision("");
}
