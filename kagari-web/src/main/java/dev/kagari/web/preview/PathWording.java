package dev.kagari.web.preview;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewords what a load says of a player's save, for an author whose path was replayed. */
final class PathWording {
    private static final Map<String, String> PHRASES = Map.ofEntries(
            Map.entry("this save", "your path"),
            Map.entry("This save", "Your path"),
            Map.entry("the save's", "your path's"),
            Map.entry("The save has", "Your path has"),
            Map.entry("this game", "your path"),
            Map.entry("this was saved", "you stood"),
            Map.entry("the saved", "your"),
            Map.entry("The saved", "Your"),
            Map.entry("its saved", "its earlier"),
            Map.entry("the game goes on", "the preview goes on"),
            Map.entry("The player", "You"));

    /** The story's own words, in quotes, stay as they are. */
    private static final Pattern QUOTE_OR_PHRASE =
            Pattern.compile("“[^”]*”|\\b(?:" + String.join("|", PHRASES.keySet()) + ")\\b");

    private PathWording() {}

    static String of(String message) {
        return QUOTE_OR_PHRASE
                .matcher(message)
                .replaceAll(found -> Matcher.quoteReplacement(PHRASES.getOrDefault(found.group(), found.group())));
    }
}
