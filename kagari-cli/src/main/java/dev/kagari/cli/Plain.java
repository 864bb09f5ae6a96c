package dev.kagari.cli;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text from a story, a save or a file name, made harmless for a terminal. */
final class Plain {
    // Control characters start escape sequences, and the direction overrides can disguise what follows.
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");

    private Plain() {}

    static String line(String text) {
        return UNSAFE.matcher(text.replace('\t', ' ').replace('\n', ' ')).replaceAll("\uFFFD");
    }

    static String spoken(@Nullable String speaker, String text) {
        return speaker == null ? text : speaker + ": " + text;
    }
}
