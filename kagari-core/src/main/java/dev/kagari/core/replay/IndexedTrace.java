package dev.kagari.core.replay;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Trace;
import dev.kagari.core.trace.Turn;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trace laid out in lists. A long one is slow to walk, so a replay does that once. */
record IndexedTrace(Trace trace, List<Turn> turns, List<Segment> segments) {
    IndexedTrace(Trace trace) {
        this(trace, trace.turns().toList());
    }

    private IndexedTrace(Trace trace, List<Turn> turns) {
        this(
                trace,
                turns,
                Stream.concat(turns.stream().map(Turn::segment), Stream.of(trace.last()))
                        .collect(toImmutableList()));
    }

    /** The input given at a segment's stop; null at the saved step. */
    @Nullable
    Input inputAt(int segment) {
        return segment < turns.size() ? turns.get(segment).input() : null;
    }

    /** How many selections and answers come before a segment. */
    int decisionsBefore(int segment) {
        return (int) turns.subList(0, segment).stream().filter(Turn::isDecision).count();
    }

    int decisionsFrom(int segment) {
        return decisionsBefore(turns.size()) - decisionsBefore(segment);
    }
}
