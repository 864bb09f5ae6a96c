package dev.kagari.cli.report;

import dev.kagari.api.check.CheckReport;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The old story's choices in SVG: a row for each depth, and each choice near those that lead to it. */
final class GraphDrawing {
    private static final int MOST_CHOICES = 2000;
    private static final int WIDTH = 184;
    private static final int HEIGHT = 75;
    private static final int OPTIONS_SHOWN = 3;

    /** The room beside the boxes, through which lines lead back up. */
    private static final int MARGIN = 60;

    private static final int COLUMN = WIDTH + 12;
    private static final int ROW = HEIGHT + 34;
    private static final int LETTERS = 22;

    private record Box(int number, CheckReport.Choice choice, int x, int y) {}

    private final List<CheckReport.Problem> problems;
    private final Map<String, Box> boxes = new LinkedHashMap<>();
    private final int width;
    private final int height;

    GraphDrawing(CheckReport report) {
        problems = report.problems();
        Set<String> broken = problems.stream().map(CheckReport.Problem::choice).collect(Collectors.toSet());
        Map<Integer, List<CheckReport.Choice>> rows = report.choices().stream()
                .sorted(Comparator.comparing(choice -> !broken.contains(choice.id())))
                .limit(MOST_CHOICES)
                .collect(Collectors.groupingBy(CheckReport.Choice::depth, TreeMap::new, Collectors.toList()));
        width = COLUMN * rows.values().stream().mapToInt(List::size).max().orElse(1);
        height = ROW * rows.size();
        var pulls = new HashMap<String, IntSummaryStatistics>();
        int y = (ROW - HEIGHT) / 2;
        for (List<CheckReport.Choice> row : rows.values()) {
            int x = (width - COLUMN * row.size() + COLUMN - WIDTH) / 2;
            Comparator<CheckReport.Choice> byPull = Comparator.comparingDouble(choice ->
                    pulls.getOrDefault(choice.id(), new IntSummaryStatistics()).getAverage());
            for (CheckReport.Choice choice : row.stream().sorted(byPull).toList()) {
                boxes.put(choice.id(), new Box(boxes.size(), choice, x, y));
                for (String next : choice.next()) {
                    pulls.computeIfAbsent(next, id -> new IntSummaryStatistics())
                            .accept(x);
                }
                x += COLUMN;
            }
            y += ROW;
        }
    }

    Optional<String> anchorOf(String choice) {
        return Optional.ofNullable(boxes.get(choice)).map(box -> "choice-" + box.number());
    }

    void draw(Markup page) {
        page.add(
                "<svg width=\"%s\" height=\"%s\" role=\"group\" aria-label=\"The old story's choices\">",
                width + MARGIN, height);
        for (Box from : boxes.values()) {
            from.choice().next().stream()
                    .map(boxes::get)
                    .filter(Objects::nonNull)
                    .forEach(to -> edge(page, from, to));
        }
        boxes.values().forEach(box -> box(page, box));
        page.add("</svg>");
    }

    private static void edge(Markup page, Box from, Box to) {
        if (to.y() > from.y()) {
            int x1 = from.x() + WIDTH / 2;
            int x2 = to.x() + WIDTH / 2;
            int y1 = from.y() + HEIGHT;
            page.add(
                    "<path class=\"on\" d=\"M%s %sC%s %s %s %s %s %s\"/>",
                    x1, y1, x1, y1 + 28, x2, to.y() - 28, x2, to.y());
        } else {
            // Out of one right side and into the other, since a line straight up would be hidden behind the boxes.
            int side = Math.max(from.x(), to.x()) + WIDTH + MARGIN;
            int y1 = from.y() + HEIGHT * 3 / 4;
            int y2 = to.y() + HEIGHT / 4;
            page.add(
                    "<path class=\"back\" d=\"M%s %sC%s %s %s %s %s %s\"/>",
                    from.x() + WIDTH, y1, side, y1, side, y2, to.x() + WIDTH, y2);
        }
    }

    private void box(Markup page, Box box) {
        CheckReport.Choice choice = box.choice();
        List<CheckReport.Problem> own = problems.stream()
                .filter(problem -> problem.choice().equals(choice.id()))
                .toList();
        page.add(
                        "<g id=\"choice-%s\" class=\"%s\" transform=\"translate(%s %s)\">",
                        box.number(), own.isEmpty() ? "sound" : "broken", box.x(), box.y())
                .add("<title>%s\n%s</title>", choice.id(), String.join("\n", choice.options()))
                .add("<rect width=\"%s\" height=\"%s\" rx=\"6\"/>", WIDTH, HEIGHT);
        String place = choice.place().replaceFirst(".*(::|\\.)", "");
        if (own.isEmpty()) {
            page.add("<text class=\"place\" x=\"6\" y=\"14\">%s</text>", clipped(place));
        } else {
            page.add(
                    "<a href=\"#problem-%s\"><text class=\"place\" x=\"6\" y=\"14\">%s</text></a>",
                    problems.indexOf(own.get(0)) + 1,
                    clipped("✗ "
                            + own.stream()
                                    .mapToInt(problem -> problem.saves().size())
                                    .sum() + " " + place));
        }
        for (int i = 0; i < Math.min(OPTIONS_SHOWN, choice.options().size()); i++) {
            page.add(
                    "<text x=\"6\" y=\"%s\">%s</text>",
                    28 + 13 * i, clipped(choice.options().get(i)));
        }
        if (choice.options().size() > OPTIONS_SHOWN) {
            page.add("<text x=\"6\" y=\"%s\">and more options</text>", 28 + 13 * OPTIONS_SHOWN);
        }
        page.add("</g>");
    }

    private static String clipped(String text) {
        return text.codePointCount(0, text.length()) <= LETTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LETTERS - 1)) + "…";
    }
}
