package dev.kagari.cli.report;

import dev.kagari.api.check.CheckReport;

/** A check's report as JUnit XML: a failure for each problem, and a skipped case for each fault of the old story. */
public final class CheckJunit {
    private CheckJunit() {}

    public static String of(CheckReport report, String story) {
        int faults = report.oldFaults().size();
        long accepted = report.problems().stream()
                .filter(problem -> isAccepted(problem, report))
                .count();
        Markup xml = new Markup()
                .add("<?xml version=\"1.0\" encoding=\"UTF-8\"?>")
                .add(
                        "<testsuite name=\"kagari check %s\" tests=\"%s\" failures=\"%s\" errors=\"0\" skipped=\"%s\">",
                        story,
                        1 + report.problems().size() + faults,
                        report.problems().size() - accepted,
                        faults + accepted)
                .add("<testcase classname=\"%s\" name=\"saves that load\">", story)
                .add(
                        "<system-out>%s\n%s</system-out></testcase>",
                        String.join("\n", CheckText.summary(report)), String.join("\n", CheckText.changes(report)));
        for (int i = 0; i < report.problems().size(); i++) {
            CheckReport.Problem problem = report.problems().get(i);
            xml.add("<testcase classname=\"%s\" name=\"problem %s: %s\">", story, i + 1, CheckText.heading(problem));
            if (isAccepted(problem, report)) {
                xml.add(
                        "<skipped message=\"%s\"/></testcase>",
                        problem.message() + " " + String.join(" ", CheckText.details(problem)));
            } else {
                xml.add(
                        "<failure type=\"%s\" message=\"%s\">%s</failure></testcase>",
                        problem.cause(),
                        problem.message(),
                        problem.message() + "\n" + String.join("\n", CheckText.details(problem)));
            }
        }
        for (int i = 0; i < faults; i++) {
            xml.add("<testcase classname=\"%s\" name=\"fault %s of the old story\">", story, i + 1)
                    .add(
                            "<skipped message=\"%s\"/></testcase>",
                            CheckText.oldFaults(report).get(i));
        }
        return xml.add("</testsuite>").toString();
    }

    private static boolean isAccepted(CheckReport.Problem problem, CheckReport report) {
        return report.acceptsCarried()
                && problem.carriable().size() == problem.saves().size();
    }
}
