package dev.kagari.core.replay;

import com.google.common.collect.Lists;
import dev.kagari.core.match.Rarity;
import dev.kagari.core.trace.Print;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The lines that a player had read since the last input that a replay could repeat.
 *
 * @param known in their order, with the last one last. A save that keeps no text knows only the first and last few
 * @param count how many there were
 */
record ReadLines(List<Print> known, int count, Rarity rarity) {
    private static final int MOST_COMPARED = 200;
    /** To take the wrong line for one that was read would pass over others that were not. */
    private static final double SURELY_REWORDED = 0.8;

    /** Of some routes in a row, between which the pauses are gone. */
    static ReadLines on(List<Route> routes, Rarity rarity) {
        var known = new ArrayList<Print>();
        int count = 0;
        for (Route route : routes) {
            count += route.lineCount();
            if (!route.lines().isEmpty()) {
                route.lines().forEach(line -> known.add(Print.of(line.text())));
                continue;
            }
            var last = new ArrayList<>(Lists.reverse(route.leads()));
            if (route.stop() instanceof Stop.Line line) {
                last.add(line.text());
            }
            List<Print> tail = last.subList(Math.max(0, last.size() - route.lineCount()), last.size());
            route.response().parts().stream()
                    .filter(part -> !tail.contains(part))
                    .limit((long) route.lineCount() - tail.size())
                    .forEach(known::add);
            known.addAll(tail);
        }
        return new ReadLines(known.subList(Math.max(0, known.size() - MOST_COMPARED), known.size()), count, rarity);
    }

    boolean has(String text) {
        return known.stream().anyMatch(line -> line.matches(text));
    }

    /** The position among some texts of the known line with an index, as it was or reworded; or -1. */
    int find(int index, List<Print> texts) {
        Print line = known.get(index);
        int repeats = Collections.frequency(known.subList(0, index), line);
        int found = -1;
        for (int i = 0; i < texts.size() && repeats >= 0; i++) {
            if (texts.get(i).equals(line)) {
                found = i;
                repeats--;
            }
        }
        return found >= 0 || rarity.has(line) ? found : findReworded(index, texts, 0, SURELY_REWORDED);
    }

    /** Lines that follow one pattern resemble each other for nothing, so a rewording must be more alike than they are. */
    int findReworded(int index, List<Print> texts, int from, double least) {
        Print line = known.get(index);
        double most = known.stream()
                .filter(other -> !other.equals(line))
                .mapToDouble(other -> rarity.likeness(line, other))
                .reduce(least, Math::max);
        int found = -1;
        for (int i = from; i < texts.size(); i++) {
            if (rarity.likeness(line, texts.get(i)) > most && !known.contains(texts.get(i))) {
                most = rarity.likeness(line, texts.get(i));
                found = i;
            }
        }
        return found;
    }

    /** The position among some texts of the last of the first so many known lines that is still there, or -1. */
    int lastLeft(int among, List<Print> texts) {
        int found = -1;
        for (int index = among - 1; index >= 0 && found < 0; index--) {
            found = find(index, texts);
        }
        return found;
    }
}
