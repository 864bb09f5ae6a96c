package dev.kagari.api;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name of a place for a save: {@code 0}, {@code 1}…, {@code quick}, {@code auto-0}…, {@code earlier-0}…, or {@code named:TEXT}.
 *
 * @param name empty unless it is a named slot
 */
public record Slot(Kind kind, int index, String name) {
    /** In characters. */
    public static final int LONGEST_NAME = 10_000;

    private static final String NAMED_PREFIX = "named:";
    private static final Pattern NUMBERED = Pattern.compile("(auto-|earlier-|)([0-9]{1,9})");

    /** Who writes a slot. */
    public enum Kind {
        /** The player, from a save page. */
        MANUAL,
        /** The player, with one key. */
        QUICK,
        /** The player, under any text. There can be any number. */
        NAMED,
        /** Kagari. Index 0 is the newest autosave. */
        AUTO,
        /** Kagari, for a save that would otherwise have been lost. Index 0 is the newest. */
        EARLIER
    }

    public Slot {
        if (index < 0 || ((kind == Kind.QUICK || kind == Kind.NAMED) && index != 0)) {
            throw new IllegalArgumentException("There is no slot " + index + " of the kind " + kind + ".");
        }
        if (name.isEmpty() == (kind == Kind.NAMED) || name.length() > LONGEST_NAME) {
            throw new IllegalArgumentException(
                    kind == Kind.NAMED
                            ? "A slot's name must have 1 to " + LONGEST_NAME + " characters. Write one after named:."
                            : "Only a named slot has a name.");
        }
    }

    public Slot(Kind kind, int index) {
        this(kind, index, "");
    }

    /** Any text is safe, and two that differ at all, even in case, are two slots. */
    public static Slot named(String name) {
        return new Slot(Kind.NAMED, 0, name);
    }

    public static Slot manual(int index) {
        return new Slot(Kind.MANUAL, index);
    }

    public static Slot quick() {
        return new Slot(Kind.QUICK, 0);
    }

    public static Slot auto(int index) {
        return new Slot(Kind.AUTO, index);
    }

    public static Slot earlier(int index) {
        return new Slot(Kind.EARLIER, index);
    }

    /** Reads what {@link #toString} writes, or throws {@link IllegalArgumentException}. */
    public static Slot parse(String name) {
        if (name.equals("quick")) {
            return quick();
        } else if (name.startsWith(NAMED_PREFIX)) {
            return named(name.substring(NAMED_PREFIX.length()));
        }
        Matcher numbered = NUMBERED.matcher(name);
        if (!numbered.matches()) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" is not a slot. Use a number, quick, auto-N or earlier-N, or named:TEXT.");
        }
        int index = Integer.parseInt(numbered.group(2));
        return switch (numbered.group(1)) {
            case "auto-" -> auto(index);
            case "earlier-" -> earlier(index);
            default -> manual(index);
        };
    }

    /** The slot's name on a save page, where slots count from 1. */
    public String forPlayer() {
        return switch (kind) {
            case MANUAL -> "Slot " + (index + 1L);
            case QUICK -> "Quick save";
            case NAMED -> name;
            case AUTO -> index == 0 ? "Autosave" : "Autosave, " + index + " back";
            case EARLIER -> "Earlier save " + (index + 1L);
        };
    }

    @Override
    public String toString() {
        return switch (kind) {
            case MANUAL -> Integer.toString(index);
            case QUICK -> "quick";
            case NAMED -> NAMED_PREFIX + name;
            case AUTO -> "auto-" + index;
            case EARLIER -> "earlier-" + index;
        };
    }
}
