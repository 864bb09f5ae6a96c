package dev.kagari.acceptance.generated;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One row of the table of results. It keeps only the failures, so that a long run stays small. */
final class Tally {
    private final String label;
    private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
    private final List<String> failures = new ArrayList<>();
    private int owed;
    private int owedAndBack;

    Tally(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    void add(Finding finding) {
        counts.merge(finding.outcome(), 1, Integer::sum);
        owed += finding.owed() ? 1 : 0;
        owedAndBack += finding.owed() && finding.outcome().isBack() ? 1 : 0;
        if (finding.isFailure()) {
            failures.add(label + ", " + finding.describe());
        }
    }

    int count(Predicate<Outcome> which) {
        return counts.entrySet().stream()
                .filter(count -> which.test(count.getKey()))
                .mapToInt(Map.Entry::getValue)
                .sum();
    }

    List<String> failures() {
        return failures;
    }

    /** Of the saves that should have come back, the percentage that did. */
    double percentBack() {
        return owed == 0 ? 100 : 100.0 * owedAndBack / owed;
    }

    static String heading() {
        return row("", "saves", outcome -> outcome.heading) + "  back of those owed";
    }

    @Override
    public String toString() {
        return row(label, count(outcome -> true), outcome -> counts.getOrDefault(outcome, 0))
                + (owed == 0 ? "" : String.format(Locale.ROOT, "  %.1f%% of %d", percentBack(), owed));
    }

    private static String row(String label, Object total, Function<Outcome, Object> cell) {
        return "%-16s%6s".formatted(label, total)
                + Stream.of(Outcome.values())
                        .map(outcome -> "%10s".formatted(cell.apply(outcome)))
                        .collect(Collectors.joining());
    }
}
