package dev.kagari.api.check;

/**
 * Something that the doctor found or did.
 *
 * @param store the wiring's name for the backend
 * @param place a key, or a prefix of keys
 */
public record Finding(Kind kind, String store, String place, String detail) {
    /** What it is. */
    public enum Kind {
        /** A damaged copy was replaced by a valid one, or a branch was given a save that it had missed. */
        REPAIRED,
        /** Something that a crash left behind was removed. */
        CLEARED,
        /** A branch lacks the newest autosave, which another has. */
        BEHIND,
        /** It cannot be loaded, and is left as it is. */
        UNREADABLE,
        /** Another program has left a copy of a save, which a repair or the next launch takes in. */
        CONFLICTED,
        /** A store could not be checked or changed. */
        FAILED;

        public boolean isProblem() {
            return this == UNREADABLE || this == CONFLICTED || this == FAILED;
        }
    }
}
