package dev.kagari.core.engine;

import java.util.regex.Pattern;

/** The one way in which core reads a story's names: as migrations do, each is in what comes before a separator. */
public final class NestedNames {
    private static final Pattern LAST_PART = Pattern.compile("(::|[/.])[^:/.]*$");

    private NestedNames() {}

    /** What the name is in, or itself if it has no separator. */
    public static String parentOf(String name) {
        return LAST_PART.matcher(name).replaceFirst("");
    }

    /** Whether an ID says where it is written, before a slash. One that does not is unique only in its place. */
    public static boolean hasPlace(String id) {
        return id.contains("/");
    }

    /** The place of such an ID, or any other name itself. */
    public static String placeOf(String id) {
        return hasPlace(id) ? id.substring(0, id.indexOf('/')) : id;
    }

    /** What holds the option with such an ID, or the empty text. */
    public static String holderOf(String id) {
        return id.substring(0, Math.max(0, id.lastIndexOf('/')));
    }

    /** The option's own part of such an ID. */
    public static String ownPartOf(String id) {
        return id.substring(id.lastIndexOf('/') + 1);
    }
}
