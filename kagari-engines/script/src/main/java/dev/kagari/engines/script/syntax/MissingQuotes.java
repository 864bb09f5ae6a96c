package dev.kagari.engines.script.syntax;

import static dev.kagari.api.backport.Streams.toImmutableList;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/**
 * Finds the strings that lack their closing quote, in a file that does not parse. A string may run over lines, so one missing
 * quote turns all later strings inside out, and the errors show anywhere but there.
 */
final class MissingQuotes {
    private static final int MOST_TRIED = 30;
    private static final Pattern LINE_BREAK = Pattern.compile("[^\\\\]\n");

    /** How the file reads if some strings end with their first line. */
    private record Reading(List<SourceSpan> overLines, List<SourceSpan> problems) {
        /** What stands between two quotes of a broken line may be read as code, and so does not count. */
        boolean isCleanBut(List<SourceSpan> unclosed) {
            return problems.stream().allMatch(problem -> unclosed.stream().anyMatch(problem::beginsOnLineOf));
        }
    }

    private MissingQuotes() {}

    /** Throws an error for those strings alone, if closing them is what makes the file read well. */
    static void blame(SourceFile source) {
        var problems = new Problems();
        for (SourceSpan string : find(source)) {
            String line = source.text().substring(string.start(), string.end()).split("\n", 2)[0];
            problems.add(
                    new SourceSpan(source, string.start(), string.start() + 1),
                    line.matches(".*[“”].*")
                            ? "This string never ends, since a curly quote does not close it. Close it with `\"`."
                            : "This string never ends. Close it with `\"`.");
        }
        problems.throwIfAny();
    }

    private static List<SourceSpan> find(SourceFile source) {
        Reading asWritten = read(source, start -> false);
        List<SourceSpan> best = List.of();
        int fewest = asWritten.overLines.size() + (asWritten.problems.isEmpty() ? 0 : 1);
        for (SourceSpan string : asWritten.overLines.subList(0, Math.min(MOST_TRIED, asWritten.overLines.size()))) {
            Reading closed = read(source, start -> start == string.start());
            if (closed.isCleanBut(List.of(string)) && closed.overLines.size() - 1 < fewest) {
                fewest = closed.overLines.size() - 1;
                best = List.of(string);
            }
        }
        if (!best.isEmpty() || asWritten.problems.isEmpty()) {
            return best;
        }
        Reading allClosed = read(source, start -> true);
        return allClosed.overLines.size() <= MOST_TRIED && allClosed.isCleanBut(allClosed.overLines)
                ? allClosed.overLines
                : List.of();
    }

    private static Reading read(SourceFile source, IntPredicate endsWithItsLine) {
        var problems = new ArrayList<SourceSpan>();
        List<SourceSpan> overLines = Lexer.tokensSupposing(source, endsWithItsLine, problems::add).stream()
                .filter(token -> token.kind() == Token.Kind.STRING)
                .map(Token::span)
                .filter(span -> source.text().charAt(span.start()) == '"'
                        && LINE_BREAK
                                .matcher(source.text())
                                .region(span.start(), span.end())
                                .find())
                .collect(toImmutableList());
        return new Reading(overLines, problems);
    }
}
