package dev.kagari.cli.report;

import dev.kagari.api.check.CheckReport;
import dev.kagari.cli.text.TerminalText;
import java.util.Base64;
import java.util.List;

/** A check's report as one page with no script and nothing to fetch. */
public final class CheckPage {
    private static final int MOST_LISTED = 200;
    private static final String STYLE = """
            body { font: 16px/1.5 system-ui, sans-serif; color: #222; margin: 0 auto; padding: 1rem; max-width: 75rem }
            .problem { border-left: 4px solid #b3261e; background: #fdf1f0; padding: .1rem 1rem; margin: 1rem 0 }
            .problem p { margin: .4rem 0 } .problem h2 { margin: .6rem 0 0; font-size: 1.15rem } main { overflow-wrap: anywhere } pre { background: #f4f4f4; padding: 1rem; white-space: pre-wrap }
            .graph { overflow: auto; border: 1px solid #ddd } svg { display: block; margin: auto; font-size: 11px }
            path { fill: none; stroke: #9aa5b1 } path.back { stroke-dasharray: 4 3 }
            rect { fill: #f6f8fa; stroke: #9aa5b1 } .place { font-weight: 600 }
            .broken rect { fill: #fbdedb; stroke: #b3261e; stroke-width: 2 } .broken .place { fill: #b3261e }
            g:target rect { stroke-width: 4 }""";

    private CheckPage() {}

    public static String of(CheckReport report, String story) {
        Markup page = new Markup()
                .add("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")
                .add(
                        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">")
                .add("<meta name=\"viewport\" content=\"width=device-width\">\n<title>Saves on %s</title>", story)
                .add("<style>%s</style>", STYLE)
                .add(
                        "<main>\n<h1>%s on %s%s</h1>",
                        verdict(report),
                        story,
                        report.passed() && !report.changes().isEmpty()
                                ? ", but " + report.changes().size() + " have other variables"
                                : "");
        CheckText.summary(report).forEach(line -> page.add("<p>%s</p>", line));
        var graph = new GraphDrawing(report);
        for (int i = 0; i < report.problems().size(); i++) {
            problem(page, i + 1, report.problems().get(i), graph);
        }
        list(page, "What replay had to infer", CheckText.approximations(report));
        list(page, "Variables that load with other values", CheckText.changes(report));
        list(page, "Faults of the old story, and not of the patch", CheckText.oldFaults(report));
        list(page, "What the words mean", CheckText.glossary(report));
        if (report.draft() != null) {
            page.add("<h2>Migrations that would help</h2>\n<pre>%s</pre>", report.draft());
        }
        page.add(
                "<h2>The old story's choices</h2>\n<p>A choice at which saves break is red, and shows their number. A dashed line leads back to an earlier choice.</p>");
        graph.draw(page.add("<div class=\"graph\" tabindex=\"0\">"));
        page.add("</div>");
        list(
                page,
                "Options that were never taken",
                report.coverage() == null ? List.of() : report.coverage().missed());
        return page.add("</main>\n</html>").toString();
    }

    private static String verdict(CheckReport report) {
        if (report.diverged() > 0) {
            return TerminalText.count(report.diverged(), "save") + " broken";
        } else if (!report.passed()) {
            return TerminalText.count(report.carried(), "save") + " must be carried";
        }
        return "Every save loads";
    }

    private static void problem(Markup page, int number, CheckReport.Problem problem, GraphDrawing graph) {
        page.add(
                "<section class=\"problem\" id=\"problem-%s\">\n<h2>%s. %s</h2>",
                number, number, CheckText.heading(problem));
        page.add(problem.message().contains("\n") ? "<pre>%s</pre>" : "<p>%s</p>", problem.message());
        CheckText.details(problem).forEach(line -> page.add("<p>%s</p>", line));
        page.add("<details><summary>All its saves</summary><ul>");
        problem.saves().forEach(name -> page.add("<li>%s</li>", name));
        page.add("</ul></details>");
        page.add("<p>");
        graph.anchorOf(problem.choice())
                .ifPresent(anchor -> page.add("<a href=\"#%s\">Show in the graph</a> ·", anchor));
        if (problem.example().file().length > 0) {
            page.add(
                    "<a download=\"problem-%s.save\" href=\"data:application/octet-stream;base64,%s\">Download the example</a>",
                    number, Base64.getEncoder().encodeToString(problem.example().file()));
        }
        page.add("</p>\n</section>");
    }

    private static void list(Markup page, String heading, List<String> items) {
        if (!items.isEmpty()) {
            page.add("<h2>%s</h2>\n<ul>", heading);
            items.stream().limit(MOST_LISTED).forEach(item -> page.add("<li>%s</li>", item));
            page.add(items.size() > MOST_LISTED ? "<li>and %s more</li></ul>" : "</ul>", items.size() - MOST_LISTED);
        }
    }
}
