package dev.kagari.tools.check;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.check.CheckReport;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import dev.kagari.core.trace.Turn;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The old story's choices, as the saves went through them. Not thread-safe. */
final class ChoiceGraph {
    private static final int MOST_OPTIONS = 8;

    private static final class Node {
        final NavigableSet<String> options = new TreeSet<>();
        final Set<String> next = new TreeSet<>();
        String place = "";
        int depth = Integer.MAX_VALUE;
    }

    private final Map<String, Node> nodes = new HashMap<>();

    void add(Trace trace) {
        Node before = null;
        int depth = 0;
        for (Turn turn : trace.turns().toList()) {
            if (turn.segment().stop() instanceof Stop.Menu menu && turn.input() instanceof Input.Selection taken) {
                String name = MenuNames.nameOf(menu, taken);
                Node node = nodes.computeIfAbsent(name, same -> new Node());
                node.place = menu.place().compareTo(node.place) > 0 ? menu.place() : node.place;
                node.depth = Math.min(node.depth, depth++);
                if (node.options.add(taken.text()) && node.options.size() > MOST_OPTIONS) {
                    node.options.pollLast();
                }
                if (before != null) {
                    before.next.add(name);
                }
                before = node;
            }
        }
    }

    /** The choice at which a segment of the trace stops or, failing that, the last one before it. */
    static String nearest(Trace trace, int segment) {
        return nearestTurn(trace, segment)
                .map(turn -> MenuNames.nameOf((Stop.Menu) turn.segment().stop(), turn.input()))
                .orElse("");
    }

    static String placeOfNearest(Trace trace, int segment) {
        return nearestTurn(trace, segment)
                .map(turn -> turn.segment().stop().place())
                .orElse("");
    }

    private static Optional<Turn> nearestTurn(Trace trace, int segment) {
        for (PersistentList<Turn> turns = trace.turns().first(segment + 1);
                !turns.isEmpty();
                turns = turns.withoutLast()) {
            if (turns.last().segment().stop() instanceof Stop.Menu
                    && turns.last().input() instanceof Input.Selection) {
                return Optional.of(turns.last());
            }
        }
        return Optional.empty();
    }

    List<CheckReport.Choice> choices() {
        return nodes.entrySet().stream()
                .map(entry -> new CheckReport.Choice(
                        entry.getKey(),
                        entry.getValue().place,
                        List.copyOf(entry.getValue().options),
                        entry.getValue().depth,
                        List.copyOf(entry.getValue().next)))
                .sorted(Comparator.comparingInt(CheckReport.Choice::depth).thenComparing(CheckReport.Choice::id))
                .collect(toImmutableList());
    }
}
