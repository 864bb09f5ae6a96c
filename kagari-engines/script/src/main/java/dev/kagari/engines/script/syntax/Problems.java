package dev.kagari.engines.script.syntax;

import dev.kagari.api.StoryException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** The errors of one compilation, so that an author sees several in one run. */
public final class Problems {
    private static final int MAX_SHOWN = 20;

    private record Problem(SourceSpan span, String message) {}

    private final Set<Problem> found = new LinkedHashSet<>();
    private int count;

    public void add(SourceSpan span, String message) {
        count++;
        found.add(new Problem(span, message));
        if (found.size() > MAX_SHOWN) {
            throwIfAny();
        }
    }

    /** How many times an error has been reported. */
    public int count() {
        return count;
    }

    public void throwIfAny() {
        if (found.isEmpty()) {
            return;
        }
        String report = found.stream()
                .limit(MAX_SHOWN)
                .sorted(Comparator.comparing(
                                (Problem problem) -> problem.span().source().file())
                        .thenComparingInt(problem -> problem.span().start()))
                .map(problem -> problem.span().describe(problem.message()))
                .collect(Collectors.joining("\n"));
        String more = found.size() > MAX_SHOWN ? "\nThere are more errors; mend these first." : "";
        throw new StoryException(StoryException.Kind.INVALID, report + more);
    }
}
