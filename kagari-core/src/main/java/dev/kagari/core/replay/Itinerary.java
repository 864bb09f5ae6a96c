package dev.kagari.core.replay;

import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Trace;
import java.util.List;

/** A trace laid out in lists. A long one is slow to walk, so the replays of one load share this. */
record Itinerary(Trace trace, List<Leg> legs, List<Route> routes) {
    Itinerary(Trace trace) {
        this(trace, trace.legs().toList(), trace.routes());
    }
}
