package dev.kagari.core.replay;

import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Origin;
import dev.kagari.core.trace.Response;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Cuts a trace at its snapshot: what came before becomes text to read, and what came after a trace of its own. */
final class Prologue {

    /** What a replay showed on the way through its first so many legs. */
    record Replayed(List<Origin.Told> told, int legs) {}

    private Prologue() {}

    /**
     * The lines and replies up to a route's stop. A save that keeps no text gets its lines from replay as far as that
     * goes, and past there has only the replies and {@code prompt}.
     */
    static Origin before(
            Itinerary itinerary, int stop, Snapshot snapshot, Caption prompt, Function<Trace, Replayed> replay) {
        Trace trace = itinerary.trace();
        List<Route> routes = itinerary.routes().subList(0, stop + 1);
        Origin earlier = trace.origin();
        var told = new ArrayList<>(earlier == null ? List.<Origin.Told>of() : earlier.prologue());
        Replayed replayed = routes.stream().anyMatch(Prologue::lacksItsLines)
                ? replay.apply(new Trace(trace.opening(), earlier, trace.legs().first(stop), routes.get(stop)))
                : new Replayed(List.of(), 0);
        told.addAll(replayed.told());
        for (int i = replayed.legs(); i <= stop; i++) {
            routes.get(i).lines().forEach(line -> told.add(new Origin.Told(false, line.speaker(), line.text())));
            if (i < stop) {
                replyIn(itinerary.legs().get(i).input()).ifPresent(told::add);
            } else if (lacksItsLines(routes.get(i)) && !prompt.equals(Caption.NONE)) {
                told.add(new Origin.Told(false, prompt.speaker(), prompt.text()));
            } else if (routes.get(i).stop() instanceof Stop.Line && !told.isEmpty()) {
                // The game shows that line again as its first step.
                told.remove(told.size() - 1);
            }
        }
        return new Origin(
                snapshot,
                List.copyOf(told),
                itinerary.decisionsBefore(stop) + (earlier == null ? 0 : earlier.decisions()));
    }

    private static boolean lacksItsLines(Route route) {
        return route.lines().isEmpty() && route.lineCount() > 0;
    }

    /** The rest of the trace, for a game that begins at a route's stop. */
    static Trace after(Itinerary itinerary, int stop, Origin origin) {
        var routes = new ArrayList<>(
                itinerary.routes().subList(stop, itinerary.routes().size()));
        routes.set(0, new Route(0, 1, Response.NONE, List.of(), routes.get(0).stop(), List.of(), List.of(), List.of()));
        Chain<Leg> legs = Chain.empty();
        for (Leg leg : itinerary.legs().subList(stop, itinerary.legs().size())) {
            legs = legs.plus(new Leg(routes.get(legs.size()), leg.input()));
        }
        return new Trace(itinerary.trace().opening(), origin, legs, routes.get(legs.size()));
    }

    static List<Origin.Told> told(Playthrough play, int steps) {
        Map<Integer, String> replies = play.replies();
        List<Step> backlog = play.progress().backlog().first(steps).toList();
        var told = new ArrayList<Origin.Told>();
        for (int i = 0; i < backlog.size(); i++) {
            String reply = replies.get(i);
            if (backlog.get(i) instanceof Step.Line line) {
                told.add(new Origin.Told(false, line.speaker(), line.text()));
            } else if (reply != null) {
                told.add(new Origin.Told(true, null, reply));
            }
        }
        return told;
    }

    private static Optional<Origin.Told> replyIn(Input input) {
        if (input instanceof Input.Selection taken) {
            return Optional.of(new Origin.Told(true, null, taken.text()));
        }
        return input instanceof Input.Answer answer
                ? Optional.of(new Origin.Told(true, null, answer.text()))
                : Optional.empty();
    }
}
