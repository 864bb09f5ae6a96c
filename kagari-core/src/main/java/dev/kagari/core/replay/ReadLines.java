package dev.kagari.core.replay;

import dev.kagari.core.match.WordFrequencies;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.TextFingerprint;
import dev.kagari.core.util.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The lines that a player had read since the last input that a replay could repeat.
 *
 * @param known in their order, with the last one last. A save that keeps no text knows only the first and last few
 * @param count how many there were
 */
record ReadLines(List<TextFingerprint> known, int count, WordFrequencies frequencies) {
    private static final int MOST_COMPARED = 200;
    /** To take the wrong line for one that was read would pass over others that were not. */
    private static final double SURELY_REWORDED = 0.8;

    /** Of some segments in a row, between which the pauses are gone. */
    static ReadLines on(List<Segment> segments, WordFrequencies frequencies) {
        var known = new ArrayList<TextFingerprint>();
        int count = 0;
        for (Segment segment : segments) {
            count += segment.lineCount();
            if (!segment.lines().isEmpty()) {
                segment.lines().forEach(line -> known.add(TextFingerprint.of(line.text())));
                continue;
            }
            var last = new ArrayList<>(Lists.reverse(segment.leads()));
            if (segment.stop() instanceof Stop.Line line) {
                last.add(line.text());
            }
            List<TextFingerprint> tail = last.subList(Math.max(0, last.size() - segment.lineCount()), last.size());
            segment.response().parts().stream()
                    .filter(part -> !tail.contains(part))
                    .limit((long) segment.lineCount() - tail.size())
                    .forEach(known::add);
            known.addAll(tail);
        }
        return new ReadLines(
                known.subList(Math.max(0, known.size() - MOST_COMPARED), known.size()), count, frequencies);
    }

    boolean has(String text) {
        return known.stream().anyMatch(line -> line.matches(text));
    }

    /** The position among some texts of the known line with an index, as it was or reworded; or -1. */
    int find(int index, List<TextFingerprint> texts) {
        TextFingerprint line = known.get(index);
        int repeats = Collections.frequency(known.subList(0, index), line);
        int found = -1;
        for (int i = 0; i < texts.size() && repeats >= 0; i++) {
            if (texts.get(i).equals(line)) {
                found = i;
                repeats--;
            }
        }
        return found >= 0 || frequencies.has(line) ? found : findReworded(index, texts, 0, SURELY_REWORDED);
    }

    /** Lines that follow one pattern resemble each other for nothing, so a rewording must be more alike than they are. */
    int findReworded(int index, List<TextFingerprint> texts, int from, double least) {
        TextFingerprint line = known.get(index);
        double most = known.stream()
                .filter(other -> !other.equals(line))
                .mapToDouble(other -> frequencies.likeness(line, other))
                .reduce(least, Math::max);
        int found = -1;
        for (int i = from; i < texts.size(); i++) {
            if (frequencies.likeness(line, texts.get(i)) > most && !known.contains(texts.get(i))) {
                most = frequencies.likeness(line, texts.get(i));
                found = i;
            }
        }
        return found;
    }

    /** The position among some texts of the last of the first so many known lines that is still there, or -1. */
    int lastLeft(int among, List<TextFingerprint> texts) {
        int found = -1;
        for (int index = among - 1; index >= 0 && found < 0; index--) {
            found = find(index, texts);
        }
        return found;
    }
}
