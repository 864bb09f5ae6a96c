package dev.kagari.core.replay;

import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Bookmark;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.Chain;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.Leg;
import dev.kagari.core.trace.Origin;
import dev.kagari.core.trace.Response;
import dev.kagari.core.trace.Route;
import dev.kagari.core.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Cuts a trace at its snapshot: what came before becomes text to read, and what came after a trace of its own. */
final class Prologue {
    private static final int MOST_KEPT = 1000;

    /** What a replay showed on the way through its first so many legs. */
    record Replayed(List<Origin.Told> told, int legs) {}

    private Prologue() {}

    /** A trace holds no lines. So they come from replay as far as that goes, and past there only the replies are known. */
    static Origin before(Bookmark bookmark, Snapshot snapshot, Trace trace, Function<Trace, Replayed> replay) {
        Chain<Leg> legs = trace.legs().first(bookmark.leg());
        Origin earlier = trace.origin();
        var told = new ArrayList<>(earlier == null ? List.<Origin.Told>of() : earlier.prologue());
        Replayed replayed = replay.apply(
                new Trace(trace.opening(), earlier, legs, trace.routes().get(bookmark.leg())));
        told.addAll(replayed.told());
        if (replayed.legs() <= legs.size()) {
            legs.from(replayed.legs()).forEach(leg -> replyIn(leg.input()).ifPresent(told::add));
            if (!bookmark.caption().equals(Caption.NONE)) {
                told.add(new Origin.Told(
                        false, bookmark.caption().speaker(), bookmark.caption().text()));
            }
        }
        int decisions = (int) legs.toList().stream().filter(Leg::isDecision).count();
        return new Origin(
                snapshot,
                List.copyOf(told.subList(Math.max(0, told.size() - MOST_KEPT), told.size())),
                decisions + (earlier == null ? 0 : earlier.decisions()));
    }

    static Trace after(Bookmark bookmark, Origin origin, Trace trace) {
        var routes = new ArrayList<>(
                trace.routes().subList(bookmark.leg(), trace.legs().size() + 1));
        routes.set(0, new Route(0, 1, Response.NONE, List.of(), routes.get(0).stop(), List.of(), List.of()));
        Chain<Leg> legs = Chain.empty();
        for (Leg leg : trace.legs().from(bookmark.leg())) {
            legs = legs.plus(new Leg(routes.get(legs.size()), leg.input()));
        }
        return new Trace(trace.opening(), origin, legs, routes.get(legs.size()));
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
