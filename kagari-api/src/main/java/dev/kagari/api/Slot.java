package dev.kagari.api;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name of a place for a save: {@code 0}, {@code 1}…, {@code quick}, {@code auto-0}…, {@code earlier-0}…. */
public record Slot(Kind kind, int index) {
    private static final Pattern NUMBERED = Pattern.compile("(auto-|earlier-|)([0-9]{1,9})");

    /** Who writes a slot. */
    public enum Kind {
        /** The player, from a save page. */
        MANUAL,
        /** The player, with one key. */
        QUICK,
        /** Kagari. Index 0 is the newest autosave. */
        AUTO,
        /** Kagari, for a save that would otherwise have been lost. Index 0 is the newest. */
        EARLIER
    }

    public Slot {
        if (index < 0 || (kind == Kind.QUICK && index != 0)) {
            throw new IllegalArgumentException("There is no slot " + index + " of the kind " + kind + ".");
        }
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
        }
        Matcher numbered = NUMBERED.matcher(name);
        if (!numbered.matches()) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" is not a slot. Use a number, quick, auto-N or earlier-N.");
        }
        int index = Integer.parseInt(numbered.group(2));
        return switch (numbered.group(1)) {
            case "auto-" -> auto(index);
            case "earlier-" -> earlier(index);
            default -> manual(index);
        };
    }

    @Override
    public String toString() {
        return switch (kind) {
            case MANUAL -> Integer.toString(index);
            case QUICK -> "quick";
            case AUTO -> "auto-" + index;
            case EARLIER -> "earlier-" + index;
        };
    }
}
