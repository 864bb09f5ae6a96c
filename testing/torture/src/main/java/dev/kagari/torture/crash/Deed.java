package dev.kagari.torture.crash;

import dev.kagari.api.Slot;

/**
 * One thing that a game does to its saves.
 *
 * @param number of the moment that it saves, which no other deed has
 */
public record Deed(Kind kind, String slot, long number) {
    /** The slot of the newest autosave. */
    public static final String AUTO = Slot.auto(0).toString();

    public enum Kind {
        /** Commits a moment and saves it to the slot. */
        SAVE,
        /** Commits a moment and waits for its autosave. */
        AUTOSAVE,
        DELETE
    }

    public static Deed save(String slot, long number) {
        return new Deed(Kind.SAVE, slot, number);
    }

    public static Deed autosave(long number) {
        return new Deed(Kind.AUTOSAVE, AUTO, number);
    }

    public static Deed delete(String slot) {
        return new Deed(Kind.DELETE, slot, Expectations.EMPTY);
    }

    static Deed parse(String text) {
        String[] words = text.split(" ", -1);
        return new Deed(Kind.valueOf(words[0]), words[1], Long.parseLong(words[2]));
    }

    @Override
    public String toString() {
        return kind + " " + slot + " " + number;
    }
}
