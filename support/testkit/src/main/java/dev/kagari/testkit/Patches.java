package dev.kagari.testkit;

import static java.util.stream.Collectors.joining;

import dev.kagari.api.check.CheckReport;
import dev.kagari.api.check.PatchCheck;
import java.io.IOException;

/** The check of a patch, as an assertion. */
public final class Patches {
    private Patches() {}

    /** Fails with each problem and the drafted migrations if any save diverges, or is carried without leave. */
    public static CheckReport assertSavesSurvive(PatchCheck check) throws IOException {
        CheckReport report = check.run();
        if (report.passed()) {
            return report;
        }
        String problems = report.problems().stream()
                .map(problem -> "\n- %s saves, such as %s: %s"
                        .formatted(problem.saves().size(), problem.example().name(), problem.message()))
                .collect(joining());
        throw new AssertionError("%s of %s saves no longer load, and %s must be carried.%s%s"
                .formatted(
                        report.diverged(),
                        report.saves(),
                        report.carried(),
                        problems,
                        report.draft() == null ? "" : "\n\n" + report.draft()));
    }
}
