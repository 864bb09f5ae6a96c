package dev.kagari.tools.check;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import dev.kagari.api.check.CheckReport;
import dev.kagari.core.trace.Numbers;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;

/** Groups what loads had to infer. Not thread-safe. */
final class Approximations {

    private record Example(String save, String reason, String place) {}

    private final Map<String, Example> examples = new HashMap<>();
    private final Map<String, Set<String>> saves = new TreeMap<>();

    void add(SaveUnderTest tested, List<String> inferences) {
        for (String reason : inferences) {
            // One change is at another count of choices in each save.
            String kind = Numbers.masked(reason);
            saves.computeIfAbsent(kind, same -> new TreeSet<>()).add(tested.name());
            examples.merge(
                    kind,
                    new Example(
                            tested.name(), reason, tested.trace().last().stop().place()),
                    BinaryOperator.minBy(Comparator.comparing(Example::save)));
        }
    }

    List<CheckReport.Approximation> all() {
        return saves.entrySet().stream()
                .map(kind -> {
                    Example example = requireNonNull(examples.get(kind.getKey()));
                    return new CheckReport.Approximation(example.reason, example.place, List.copyOf(kind.getValue()));
                })
                .sorted(Comparator.comparingInt(
                        approximation -> -approximation.saves().size()))
                .collect(toImmutableList());
    }
}
