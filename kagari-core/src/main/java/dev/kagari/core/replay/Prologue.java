package dev.kagari.core.replay;

import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Step;
import dev.kagari.core.trace.Caption;
import dev.kagari.core.trace.CarryOrigin;
import dev.kagari.core.trace.Input;
import dev.kagari.core.trace.PersistentList;
import dev.kagari.core.trace.Response;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Stop;
import dev.kagari.core.trace.Trace;
import dev.kagari.core.trace.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Cuts a trace at its snapshot: what came before becomes text to read, and what came after a trace of its own. */
final class Prologue {

    /** What a replay showed on the way through its first so many turns. */
    record Replayed(List<CarryOrigin.Entry> told, int turns) {}

    private Prologue() {}

    /**
     * The lines and replies up to a segment's stop. A save that keeps no text gets its lines from replay as far as that
     * goes, and past there has only the replies and {@code prompt}.
     */
    static CarryOrigin before(
            IndexedTrace indexed, int stop, Snapshot snapshot, Caption prompt, Function<Trace, Replayed> replay) {
        Trace trace = indexed.trace();
        List<Segment> segments = indexed.segments().subList(0, stop + 1);
        CarryOrigin earlier = trace.origin();
        var told = new ArrayList<>(earlier == null ? List.<CarryOrigin.Entry>of() : earlier.prologue());
        Replayed replayed = segments.stream().anyMatch(Prologue::lacksItsLines)
                ? replay.apply(new Trace(trace.opening(), earlier, trace.turns().first(stop), segments.get(stop)))
                : new Replayed(List.of(), 0);
        told.addAll(replayed.told());
        for (int i = replayed.turns(); i <= stop; i++) {
            segments.get(i)
                    .lines()
                    .forEach(line -> told.add(new CarryOrigin.Entry(false, line.speaker(), line.text())));
            if (i < stop) {
                replyIn(indexed.turns().get(i).input()).ifPresent(told::add);
            } else if (lacksItsLines(segments.get(i)) && !prompt.equals(Caption.NONE)) {
                told.add(new CarryOrigin.Entry(false, prompt.speaker(), prompt.text()));
            } else if (segments.get(i).stop() instanceof Stop.Line && !told.isEmpty()) {
                // The game shows that line again as its first step.
                told.remove(told.size() - 1);
            }
        }
        return new CarryOrigin(
                snapshot,
                List.copyOf(told),
                indexed.decisionsBefore(stop) + (earlier == null ? 0 : earlier.decisions()));
    }

    private static boolean lacksItsLines(Segment segment) {
        return segment.lines().isEmpty() && segment.lineCount() > 0;
    }

    /** The rest of the trace, for a game that begins at a segment's stop. */
    static Trace after(IndexedTrace indexed, int stop, CarryOrigin origin) {
        var segments = new ArrayList<>(
                indexed.segments().subList(stop, indexed.segments().size()));
        segments.set(
                0,
                new Segment(0, 1, Response.NONE, List.of(), segments.get(0).stop(), List.of(), List.of(), List.of()));
        PersistentList<Turn> turns = PersistentList.empty();
        for (Turn turn : indexed.turns().subList(stop, indexed.turns().size())) {
            turns = turns.plus(new Turn(segments.get(turns.size()), turn.input()));
        }
        return new Trace(indexed.trace().opening(), origin, turns, segments.get(turns.size()));
    }

    static List<CarryOrigin.Entry> told(Playthrough play, int steps) {
        Map<Integer, String> replies = play.replies();
        List<Step> backlog = play.progress().backlog().first(steps).toList();
        var told = new ArrayList<CarryOrigin.Entry>();
        for (int i = 0; i < backlog.size(); i++) {
            String reply = replies.get(i);
            if (backlog.get(i) instanceof Step.Line line) {
                told.add(new CarryOrigin.Entry(false, line.speaker(), line.text()));
            } else if (reply != null) {
                told.add(new CarryOrigin.Entry(true, null, reply));
            }
        }
        return told;
    }

    private static Optional<CarryOrigin.Entry> replyIn(Input input) {
        if (input instanceof Input.Selection taken) {
            return Optional.of(new CarryOrigin.Entry(true, null, taken.text()));
        }
        return input instanceof Input.Answer answer
                ? Optional.of(new CarryOrigin.Entry(true, null, answer.text()))
                : Optional.empty();
    }
}
