package dev.kagari.api.backport;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The methods that {@link Matcher} has had since Java 9. */
public final class Patterns {
    private Patterns() {}

    public static List<MatchResult> findAll(Pattern pattern, String text) {
        var found = new ArrayList<MatchResult>();
        for (Matcher matcher = pattern.matcher(text); matcher.find(); ) {
            found.add(matcher.toMatchResult());
        }
        return found;
    }

    /** The replacement is plain text, in which no character is special. */
    public static String replaceAll(Pattern pattern, String text, Function<MatchResult, String> replacement) {
        var replaced = new StringBuilder();
        int end = 0;
        for (MatchResult found : findAll(pattern, text)) {
            replaced.append(text, end, found.start()).append(replacement.apply(found));
            end = found.end();
        }
        return replaced.append(text, end, text.length()).toString();
    }
}
