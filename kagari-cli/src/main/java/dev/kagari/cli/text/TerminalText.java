package dev.kagari.cli.text;

import java.io.PrintWriter;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text from a story, a save or a file name, made harmless for a terminal. */
public final class TerminalText {
    // Control characters start escape sequences, and the direction overrides can disguise what follows.
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");

    private TerminalText() {}

    public static String line(String text) {
        return UNSAFE.matcher(text.replace('\t', ' ').replace('\n', ' ')).replaceAll("\uFFFD");
    }

    public static String spoken(@Nullable String speaker, String text) {
        return speaker == null ? text : speaker + ": " + text;
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    public static void report(PrintWriter err, @Nullable String message) {
        err.println("kagari: " + line(String.valueOf(message)));
    }
}
