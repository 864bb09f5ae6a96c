package dev.kagari.tools.check;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Divergence;
import dev.kagari.api.check.CheckReport;
import dev.kagari.core.format.Codecs;
import dev.kagari.core.format.SaveEncoder;
import dev.kagari.core.replay.StoryLoader;
import dev.kagari.core.trace.Interner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the outcomes of a check. What it ends with does not depend on the order in which they come. Thread-safe. */
final class CheckResults {
    private static final int SAMPLED = 100;
    private static final Comparator<SaveUnderTest> SHORTEST = Comparator.<SaveUnderTest>comparingInt(
                    tested -> tested.save().envelope().steps())
            .thenComparing(SaveUnderTest::name);

    private static final class Group {
        final List<String> saves = new ArrayList<>();
        final List<String> carriable = new ArrayList<>();

        @Nullable
        SaveUnderTest example;

        String exampleName = "";
        String cause = "";
        String message = "";
        String advice = "";
        String choice = "";
    }

    private final Map<RootCause, Group> groups = new HashMap<>();
    private final List<CheckReport.Change> changes = new ArrayList<>();
    private final Approximations approximations = new Approximations();
    private final Interner variableLists = new Interner();
    private final ChoiceGraph graph = new ChoiceGraph();
    private final Map<String, String> moved = new TreeMap<>();
    // The longest saves meet the most problems, and so draft the most.
    private final NavigableSet<SaveUnderTest> longestDiverged = new TreeSet<>(SHORTEST);
    private int exact;
    private int approximate;
    private int notDeterministic;

    synchronized void arrived(SaveUnderTest tested, StoryLoader.Arrived arrived, Map<String, String> movedPlaces) {
        graph.add(tested.trace());
        if (!arrived.carried()) {
            exact += arrived.inferences().isEmpty() ? 1 : 0;
            approximate += arrived.inferences().isEmpty() ? 0 : 1;
            approximations.add(tested, arrived.inferences());
        }
        notDeterministic += arrived.deterministic() ? 0 : 1;
        if (!arrived.changed().isEmpty()) {
            changes.add(new CheckReport.Change(tested.name(), variableLists.of(arrived.changed())));
        }
        movedPlaces.forEach((old, now) -> moved.merge(old, now, BinaryOperator.minBy(Comparator.naturalOrder())));
    }

    /** Replay has not given the save back. */
    synchronized void stopped(
            SaveUnderTest tested,
            RootCause root,
            Divergence divergence,
            String advice,
            String choice,
            boolean carriable) {
        graph.add(tested.trace());
        Group group = groups.computeIfAbsent(root, same -> new Group());
        group.saves.add(tested.name());
        if (carriable) {
            group.carriable.add(tested.name());
        }
        if (group.example == null || SHORTEST.compare(tested, group.example) < 0) {
            group.example = tested;
            describe(group, tested.name(), divergence, advice, choice);
        }
        if (longestDiverged.add(tested) && longestDiverged.size() > SAMPLED) {
            longestDiverged.pollFirst();
        }
    }

    synchronized void unreadable(String name, Divergence.Unreadable problem, String advice) {
        Group group = groups.computeIfAbsent(
                new RootCause(problem.cause(), "", problem.reason().name()), same -> new Group());
        group.saves.add(name);
        if (group.exampleName.isEmpty() || name.compareTo(group.exampleName) < 0) {
            describe(group, name, problem, advice, "");
        }
    }

    /** Saves from which to draft migrations, the longest first. */
    synchronized List<SaveUnderTest> sample() {
        return Stream.concat(
                        groups.values().stream().flatMap(group -> Stream.ofNullable(group.example)),
                        longestDiverged.stream())
                .sorted(SHORTEST.reversed())
                .collect(toImmutableList());
    }

    synchronized List<String> choices() {
        return graph.choices().stream().map(CheckReport.Choice::id).collect(toImmutableList());
    }

    synchronized Map<String, String> moved() {
        return moved;
    }

    synchronized int notDeterministic() {
        return notDeterministic;
    }

    synchronized CheckReport report(
            Codecs codecs,
            boolean acceptsCarried,
            List<CheckReport.OldFault> faults,
            CheckReport.@Nullable Coverage coverage,
            @Nullable String draft,
            List<String> notes)
            throws IOException {
        var problems = new ArrayList<CheckReport.Problem>();
        for (var entry : groups.entrySet()) {
            Group group = entry.getValue();
            SaveUnderTest example = group.example;
            problems.add(new CheckReport.Problem(
                    group.cause,
                    group.message,
                    group.advice,
                    entry.getKey().place(),
                    group.choice,
                    group.saves.stream().sorted().collect(toImmutableList()),
                    group.carriable.stream().sorted().collect(toImmutableList()),
                    example == null
                            ? new CheckReport.Example(group.exampleName, List.of(), new byte[0])
                            : new CheckReport.Example(
                                    example.name(),
                                    example.trace().selections(),
                                    codecs.required().seal(new SaveEncoder().encode(example.save())))));
        }
        problems.sort(Comparator.<CheckReport.Problem>comparingInt(
                        problem -> -problem.saves().size())
                .thenComparing(problem -> problem.example().name()));
        changes.sort(Comparator.comparing(CheckReport.Change::save));
        return new CheckReport(
                exact,
                approximate,
                List.copyOf(problems),
                approximations.all(),
                acceptsCarried,
                List.copyOf(changes),
                faults,
                coverage,
                draft,
                notes,
                graph.choices());
    }

    private static void describe(Group group, String name, Divergence divergence, String advice, String choice) {
        group.advice = advice;
        group.exampleName = name;
        group.cause = divergence.cause();
        group.message = divergence.describe();
        group.choice = choice;
    }
}
