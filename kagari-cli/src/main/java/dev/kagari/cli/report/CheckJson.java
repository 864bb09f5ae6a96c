package dev.kagari.cli.report;

import dev.kagari.api.check.CheckReport;
import dev.kagari.cli.text.JsonObject;

/** A check's report for programs. See docs/shipping.md. */
public final class CheckJson {
    private CheckJson() {}

    public static JsonObject of(CheckReport report) {
        JsonObject json = new JsonObject()
                .with("saves", report.saves())
                .with("exact", report.exact())
                .with("approximate", report.approximate())
                .with("carried", report.carried())
                .with("diverged", report.diverged())
                .with("changed", report.changes().size())
                .with(
                        "problems",
                        report.problems().stream().map(CheckJson::problem).toList())
                .with(
                        "approximations",
                        report.approximations().stream()
                                .map(approximation -> new JsonObject()
                                        .with("reason", approximation.reason())
                                        .with("place", approximation.place())
                                        .with("names", approximation.saves())
                                        .toMap())
                                .toList())
                .with(
                        "changes",
                        report.changes().stream()
                                .map(change -> new JsonObject()
                                        .with("save", change.save())
                                        .with("variables", change.variables())
                                        .toMap())
                                .toList())
                .with(
                        "oldFaults",
                        report.oldFaults().stream().map(CheckJson::fault).toList());
        CheckReport.Coverage coverage = report.coverage();
        if (coverage != null) {
            json.with(
                    "coverage",
                    new JsonObject()
                            .with("playthroughs", coverage.playthroughs())
                            .with("options", coverage.options())
                            .with(
                                    "taken",
                                    coverage.options() - coverage.missed().size())
                            .with("missed", coverage.missed())
                            .with("lines", coverage.lines())
                            .toMap());
        }
        return json.with("draft", report.draft()).withAny("warnings", report.notes());
    }

    private static Object problem(CheckReport.Problem problem) {
        return new JsonObject()
                .with("cause", problem.cause())
                .with("message", problem.message())
                .with("advice", problem.advice())
                .with("saves", problem.saves().size())
                .with("place", problem.place())
                .with(
                        "example",
                        new JsonObject()
                                .with("save", problem.example().name())
                                .with("selections", problem.example().selections())
                                .toMap())
                .with("names", problem.saves())
                .with("carriable", problem.carriable())
                .toMap();
    }

    private static Object fault(CheckReport.OldFault fault) {
        return new JsonObject()
                .with("message", fault.message())
                .with("playthroughs", fault.playthroughs())
                .with("selections", fault.selections())
                .toMap();
    }
}
