package dev.kagari.core.wiring;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.kagari.api.storage.TransformProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Draws a plan as a tree of text. */
final class WiringDiagram {
    private record Node(String label, List<Node> twigs) {
        Node(String label, Node... twigs) {
            this(label, List.of(twigs));
        }
    }

    private WiringDiagram() {}

    static List<String> of(WiringPlan plan) {
        var manual = new Node("manualSlots(" + plan.manual.keep() + " and quick) → "
                + plan.manual.site().name());
        for (ConfiguredProvider<TransformProvider> transform : Lists.reverse(plan.manualTransforms)) {
            manual = new Node(transform.toString(), manual);
        }
        String history = "%s, %s, %s"
                .formatted(
                        plan.strategy,
                        plan.window == Integer.MAX_VALUE ? "unbounded" : "window of " + plan.window,
                        plan.persisted == null ? "in memory" : "persisted → " + plan.persisted.name());
        var lines = new ArrayList<String>();
        Stream.of(
                        new Node("autosave", twig(plan.autosave)),
                        new Node("manual", manual),
                        new Node("history", new Node(history)),
                        new Node("meta", new Node("→ " + plan.meta.name())),
                        new Node(
                                "backends",
                                plan.sites.values().stream()
                                        .map(site -> twig(site, !plan.isUsedAsHalfOnly(site)))
                                        .toList()))
                .forEach(section -> draw(section, "", "", lines));
        if (!plan.carries) {
            draw(new Node("carry", new Node("only when asked")), "", "", lines);
        }
        return lines;
    }

    private static Node twig(WiringPlan.Site site, boolean hasOwnCodecs) {
        String codecs = site.codecs().stream()
                .filter(codec -> hasOwnCodecs)
                .map(codec -> codec + " → ")
                .collect(joining());
        return new Node(site.name() + ": " + codecs + site.backend());
    }

    private static Node twig(WiringPlan.Node node) {
        if (node instanceof WiringPlan.Timed timed) {
            return new Node(timed.timing().toString(), twig(timed.next()));
        } else if (node instanceof WiringPlan.Transformed transformed) {
            return new Node(transformed.transform().toString(), twig(transformed.next()));
        } else if (node instanceof WiringPlan.Tee tee) {
            return new Node(
                    "tee", tee.branches().stream().map(WiringDiagram::twig).toList());
        }
        var slots = (WiringPlan.Slots) node;
        return new Node((slots.keep() == 1 ? "singleSlot" : "rollingSnapshots(keep: " + slots.keep() + ")") + " → "
                + slots.site().name());
    }

    private static void draw(Node twig, String first, String rest, List<String> lines) {
        lines.add(first + twig.label());
        for (int i = 0; i < twig.twigs().size(); i++) {
            boolean isLast = i == twig.twigs().size() - 1;
            draw(twig.twigs().get(i), rest + (isLast ? "└─ " : "├─ "), rest + (isLast ? "   " : "│  "), lines);
        }
    }
}
