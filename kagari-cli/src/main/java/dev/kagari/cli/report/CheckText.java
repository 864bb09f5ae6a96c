package dev.kagari.cli.report;

import dev.kagari.api.check.CheckReport;
import dev.kagari.cli.text.TerminalText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** A check's report in words. */
public final class CheckText {
    private static final int LAST_SELECTIONS = 5;

    private CheckText() {}

    public static List<String> of(CheckReport report) {
        var lines = new ArrayList<>(summary(report));
        for (int i = 0; i < report.problems().size(); i++) {
            CheckReport.Problem problem = report.problems().get(i);
            lines.addAll(List.of("", "Problem " + (i + 1) + ": " + heading(problem)));
            details(problem).forEach(line -> lines.add("  " + line));
        }
        section(lines, "These variables load with other values:", changes(report));
        section(lines, "The old story itself fails here, which is not the patch's fault:", oldFaults(report));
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
        return problem.cause() + (problem.place().isEmpty() ? "" : " in " + problem.place());
    }

    static List<String> details(CheckReport.Problem problem) {
        return List.of(
                problem.message(),
                "%s, of which a load carries %s."
                        .formatted(
                                TerminalText.count(problem.saves().size(), "save"),
                                problem.carriable().size()),
                "Example: " + problem.example().name() + way(problem.example().selections()));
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
