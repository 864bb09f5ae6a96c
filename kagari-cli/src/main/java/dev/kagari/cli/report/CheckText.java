package dev.kagari.cli.report;

import dev.kagari.api.check.CheckReport;
import dev.kagari.cli.text.TerminalText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A check's report in words. */
public final class CheckText {
    private static final int LAST_SELECTIONS = 5;

    private static final int MOST_APPROXIMATIONS = 20;
    private static final Map<String, String> MEANINGS = Map.ofEntries(
            Map.entry("exact", "replay recognised every choice and the saved line."),
            Map.entry("approximate", "the save loads by replay, which had to infer a choice or the saved line."),
            Map.entry(
                    "carried",
                    "replay failed, so the save goes on from its snapshot and its player misses what is new before it."),
            Map.entry("diverged", "the save does not load. It is unharmed."),
            Map.entry("missing-arm", "an option that the player took is gone or hidden."),
            Map.entry("different-choice", "replay came to another choice or question than the saved one."),
            Map.entry("missing-entry", "the scene or knot in which the save begins is gone."),
            Map.entry("arguments", "the values with which the save begins no longer suit its entry."),
            Map.entry("story-ended", "the story ends before the save's choices do."),
            Map.entry("too-few-steps", "the saved line is gone, and its passage is shorter."),
            Map.entry("runtime-error", "the story fails on the way to the saved line."),
            Map.entry("step-limit", "the story runs on without reaching the saved line, perhaps in a loop."),
            Map.entry("unreadable", "the file is damaged, or is no save."),
            Map.entry("wrong-key", "the file is signed with another key than the wiring's."));

    private CheckText() {}

    public static List<String> of(CheckReport report) {
        var lines = new ArrayList<>(summary(report));
        for (int i = 0; i < report.problems().size(); i++) {
            CheckReport.Problem problem = report.problems().get(i);
            lines.addAll(List.of("", "Problem " + (i + 1) + ": " + heading(problem)));
            Stream.concat(problem.message().lines(), details(problem).stream()).forEach(line -> lines.add("  " + line));
            // The names of explored saves say nothing.
            if (report.coverage() == null) {
                lines.add("  Saves:");
                problem.saves().forEach(name -> lines.add("    " + name));
            }
        }
        section(lines, "Approximate saves load, but replay had to infer this:", approximations(report));
        section(lines, "These variables load with other values:", changes(report));
        section(lines, "The old story itself fails here, which is not the patch's fault:", oldFaults(report));
        section(lines, "What the words mean:", glossary(report));
        if (report.draft() != null) {
            lines.addAll(List.of("", "This migrations file would help:", ""));
            report.draft().lines().skip(1).forEach(lines::add);
        }
        return lines;
    }

    static List<String> summary(CheckReport report) {
        var lines = new ArrayList<String>();
        lines.add("%s: %s exact, %s approximate, %s carried, %s diverged. %s with other variables."
                .formatted(
                        TerminalText.count(report.saves(), "save"),
                        report.exact(),
                        report.approximate(),
                        report.carried(),
                        report.diverged(),
                        report.changes().size()));
        CheckReport.Coverage coverage = report.coverage();
        if (coverage != null) {
            lines.add("%s of the old story took %s of its %s and showed %s."
                    .formatted(
                            TerminalText.count(coverage.playthroughs(), "playthrough"),
                            coverage.options() - coverage.missed().size(),
                            TerminalText.count(coverage.options(), "option"),
                            TerminalText.count(coverage.lines(), "different line")));
        }
        if (report.carried() > 0) {
            lines.add("A carried save goes on from its snapshot, so its player misses what is new before that point."
                    + (report.acceptsCarried() ? "" : " If that is as it should be, give --accept-carried."));
        }
        lines.addAll(report.notes());
        return lines;
    }

    static String heading(CheckReport.Problem problem) {
        String where = problem.cause().equals("runtime-error") ? " after the choice in " : " in ";
        return problem.cause() + (problem.place().isEmpty() ? "" : where + problem.place());
    }

    static List<String> details(CheckReport.Problem problem) {
        return List.of(
                TerminalText.count(problem.saves().size(), "save")
                        + (problem.carriable().isEmpty()
                                ? "."
                                : ", of which a load carries "
                                        + problem.carriable().size() + "."),
                "Example: " + problem.example().name() + way(problem.example().selections()),
                "What to do: " + problem.advice());
    }

    static List<String> approximations(CheckReport report) {
        List<CheckReport.Approximation> all = report.approximations();
        var lines = new ArrayList<String>();
        all.stream()
                .limit(MOST_APPROXIMATIONS)
                .forEach(one -> lines.add("%s %s, such as %s%s"
                        .formatted(
                                one.reason(),
                                TerminalText.count(one.saves().size(), "save"),
                                one.saves().get(0),
                                one.place().isEmpty() ? "" : ", which stands in " + one.place())));
        if (all.size() > MOST_APPROXIMATIONS) {
            lines.add("And " + (all.size() - MOST_APPROXIMATIONS) + " more, which --json lists.");
        }
        return lines;
    }

    /** Explains those of the report's words that matter in it. */
    static List<String> glossary(CheckReport report) {
        var words = new LinkedHashSet<String>();
        Map.of("approximate", report.approximate(), "carried", report.carried(), "diverged", report.diverged())
                .forEach((word, saves) -> {
                    if (saves > 0) {
                        words.addAll(List.of("exact", word));
                    }
                });
        report.problems().forEach(problem -> words.add(problem.cause()));
        return words.stream()
                .sorted()
                .map(word -> word + ": " + MEANINGS.getOrDefault(word, "the save does not load."))
                .toList();
    }

    static List<String> changes(CheckReport report) {
        var first = new HashMap<String, String>();
        report.changes().forEach(change -> change.variables().forEach(name -> first.putIfAbsent(name, change.save())));
        return report.changedVariables().entrySet().stream()
                .map(variable -> "%s: %s, such as %s"
                        .formatted(
                                variable.getKey(),
                                TerminalText.count(variable.getValue(), "save"),
                                first.get(variable.getKey())))
                .toList();
    }

    static List<String> oldFaults(CheckReport report) {
        return report.oldFaults().stream()
                .map(fault -> fault.message() + " In " + TerminalText.count(fault.playthroughs(), "playthrough")
                        + way(fault.selections()))
                .toList();
    }

    private static String way(List<String> selections) {
        int first = Math.max(0, selections.size() - LAST_SELECTIONS);
        return selections.isEmpty()
                ? ""
                : ", after " + (first > 0 ? "… → " : "")
                        + String.join(" → ", selections.subList(first, selections.size()));
    }

    private static void section(List<String> lines, String heading, List<String> items) {
        if (!items.isEmpty()) {
            lines.addAll(List.of("", heading));
            items.forEach(item -> lines.add("  " + item));
        }
    }
}
