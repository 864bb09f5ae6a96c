package dev.kagari.core.exchange;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** A list of names in a message, which may be far too long to show whole. */
public final class NameList {
    private static final int MOST = 10;

    private NameList() {}

    public static String someOf(Collection<String> names) {
        return names.stream().limit(MOST).collect(joining(", "))
                + (names.size() > MOST ? " and " + (names.size() - MOST) + " more" : "");
    }
}
