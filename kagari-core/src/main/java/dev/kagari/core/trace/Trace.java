package dev.kagari.core.trace;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.story.Opening;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A game as the path that led to it: its opening, its turns, and the last segment, which ends at the saved step.
 *
 * @param origin for a game that was carried, where it begins in place of the opening
 */
public record Trace(Opening opening, @Nullable CarryOrigin origin, PersistentList<Turn> turns, Segment last) {
    /** The segment to each turn's stop, and then the last. */
    public List<Segment> segments() {
        var segments = new ArrayList<Segment>(turns.size() + 1);
        turns.toList().forEach(turn -> segments.add(turn.segment()));
        segments.add(last);
        return segments;
    }

    /** The text of each option taken. */
    public List<String> selections() {
        return turns.toList().stream()
                .flatMap(turn ->
                        turn.input() instanceof Input.Selection taken ? Stream.of(taken.text()) : Stream.empty())
                .collect(toImmutableList());
    }
}
