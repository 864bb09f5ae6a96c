package dev.kagari.torture.crash;

import dev.kagari.api.Slot;

/**
 * One thing that a game does to its saves.
 *
 * @param number of the moment that it saves, which no other deed has
 */
public record SaveAction(Kind kind, String slot, long number) {
    /** The slot of the newest autosave. */
    public static final String AUTO = Slot.auto(0).toString();

    public enum Kind {
        /** Commits a moment and saves it to the slot. */
        SAVE,
        /** Commits a moment and waits for its autosave. */
        AUTOSAVE,
        DELETE
    }

    public static SaveAction save(String slot, long number) {
        return new SaveAction(Kind.SAVE, slot, number);
    }

    public static SaveAction autosave(long number) {
        return new SaveAction(Kind.AUTOSAVE, AUTO, number);
    }

    public static SaveAction delete(String slot) {
        return new SaveAction(Kind.DELETE, slot, Expectations.EMPTY);
    }

    static SaveAction parse(String text) {
        String[] words = text.split(" ", -1);
        return new SaveAction(Kind.valueOf(words[0]), words[1], Long.parseLong(words[2]));
    }

    @Override
    public String toString() {
        return kind + " " + slot + " " + number;
    }
}
