package dev.kagari.core.wiring;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.kagari.api.storage.TransformProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Draws a plan as a tree of text. */
final class Drawing {
    private record Twig(String label, List<Twig> twigs) {
        Twig(String label, Twig... twigs) {
            this(label, List.of(twigs));
        }
    }

    private Drawing() {}

    static List<String> of(Plan plan) {
        var manual = new Twig("manualSlots(" + plan.manual.keep() + " and quick) → "
                + plan.manual.site().name());
        for (Configured<TransformProvider> transform : Lists.reverse(plan.manualTransforms)) {
            manual = new Twig(transform.toString(), manual);
        }
        String history = "%s, %s, %s"
                .formatted(
                        plan.strategy,
                        plan.window == Integer.MAX_VALUE ? "unbounded" : "window of " + plan.window,
                        plan.persisted == null ? "in memory" : "persisted → " + plan.persisted.name());
        var lines = new ArrayList<String>();
        Stream.of(
                        new Twig("autosave", twig(plan.autosave)),
                        new Twig("manual", manual),
                        new Twig("history", new Twig(history)),
                        new Twig("meta", new Twig("→ " + plan.meta.name())),
                        new Twig(
                                "backends",
                                plan.sites.values().stream()
                                        .map(site -> twig(site, !plan.isUsedAsHalfOnly(site)))
                                        .toList()))
                .forEach(section -> draw(section, "", "", lines));
        if (!plan.carries) {
            draw(new Twig("carry", new Twig("only when asked")), "", "", lines);
        }
        return lines;
    }

    private static Twig twig(Plan.Site site, boolean hasOwnCodecs) {
        String codecs = site.codecs().stream()
                .filter(codec -> hasOwnCodecs)
                .map(codec -> codec + " → ")
                .collect(joining());
        return new Twig(site.name() + ": " + codecs + site.backend());
    }

    private static Twig twig(Plan.Node node) {
        if (node instanceof Plan.Timed timed) {
            return new Twig(timed.timing().toString(), twig(timed.next()));
        } else if (node instanceof Plan.Transformed transformed) {
            return new Twig(transformed.transform().toString(), twig(transformed.next()));
        } else if (node instanceof Plan.Tee tee) {
            return new Twig("tee", tee.branches().stream().map(Drawing::twig).toList());
        }
        var slots = (Plan.Slots) node;
        return new Twig((slots.keep() == 1 ? "singleSlot" : "rollingSnapshots(keep: " + slots.keep() + ")") + " → "
                + slots.site().name());
    }

    private static void draw(Twig twig, String first, String rest, List<String> lines) {
        lines.add(first + twig.label());
        for (int i = 0; i < twig.twigs().size(); i++) {
            boolean isLast = i == twig.twigs().size() - 1;
            draw(twig.twigs().get(i), rest + (isLast ? "└─ " : "├─ "), rest + (isLast ? "   " : "│  "), lines);
        }
    }
}
