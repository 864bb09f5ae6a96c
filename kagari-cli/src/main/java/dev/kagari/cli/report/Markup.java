package dev.kagari.cli.report;

import static java.util.stream.Collectors.joining;

import dev.kagari.cli.text.TerminalText;
import java.util.Arrays;
import java.util.regex.Pattern;

/** XML or HTML in which whatever is filled in stays text. */
final class Markup {
    private static final Pattern SPECIAL = Pattern.compile("[&<>\"'\\p{Cs}\\uFFFE\\uFFFF]");

    private final StringBuilder text = new StringBuilder();

    /** Adds a line of markup, with each {@code %s} filled with an escaped value. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
    Markup add(String markup, Object... values) {
        text.append(markup.formatted(Arrays.stream(values).map(Markup::escaped).toArray()))
                .append('\n');
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private static String escaped(Object value) {
        String plain = value.toString().lines().map(TerminalText::line).collect(joining("\n"));
        return SPECIAL.matcher(plain)
                .replaceAll(found -> found.group().charAt(0) < 128
                        ? "&#" + (int) found.group().charAt(0) + ";"
                        : "\uFFFD");
    }
}
