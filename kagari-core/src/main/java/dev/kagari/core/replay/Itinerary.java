package dev.kagari.core.replay;

import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Trace;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A trace laid out in lists. A long one is slow to walk, so a replay does that once. */
record Itinerary(Trace trace, List<Leg> legs, List<Route> routes) {
    Itinerary(Trace trace) {
        this(trace, trace.legs().toList());
    }

    private Itinerary(Trace trace, List<Leg> legs) {
        this(
                trace,
                legs,
                Stream.concat(legs.stream().map(Leg::route), Stream.of(trace.last()))
                        .toList());
    }

    /** The input given at a route's stop; null at the saved step. */
    @Nullable
    Input inputAt(int route) {
        return route < legs.size() ? legs.get(route).input() : null;
    }

    /** How many selections and answers come before a route. */
    int decisionsBefore(int route) {
        return (int) legs.subList(0, route).stream().filter(Leg::isDecision).count();
    }

    int decisionsFrom(int route) {
        return decisionsBefore(legs.size()) - decisionsBefore(route);
    }
}
