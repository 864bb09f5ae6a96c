package dev.kagari.core.replay;

import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.story.Draw;
import dev.kagari.api.story.DrawHost;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Story;
import dev.kagari.core.trace.HostResult;
import dev.kagari.core.trace.PendingRecovery;
import dev.kagari.core.trace.Segment;
import dev.kagari.core.trace.Trace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The host of a replay on a patched story: it finds the recorded result of each call, although calls may move. */
final class PatchedReplayHost implements DrawHost {
    private record Use(int step, HostResult result, Deque<HostResult> source) {}

    private record Inference(int step, String text) {}

    private final List<Segment> segments;
    private final Set<String> answeredByHost;
    private final Deque<Inference> inferences = new ArrayDeque<>();
    private final Map<Integer, Deque<HostResult>> unused = new HashMap<>();
    private final Deque<Use> uses = new ArrayDeque<>();
    private final RecordedDraws draws;
    private @Nullable Host game;
    private int segment;
    private int step;

    PatchedReplayHost(Story story, Trace trace, Set<String> hostFunctions) {
        segments = trace.segments();
        draws = new RecordedDraws(story, segments, trace.opening().seed());
        answeredByHost = new HashSet<>(hostFunctions);
        for (Segment recorded : segments) {
            for (HostResult result : recorded.results()) {
                if (result.value() != null) {
                    answeredByHost.add(result.function());
                }
            }
        }
    }

    /** From now on, a call that the save has no result for goes to this host, or to none. Returns the one before. */
    @Nullable
    Host askInstead(@Nullable Host live) {
        Host before = game;
        game = live;
        return before;
    }

    /** Says which recorded segment the story is on. */
    void follow(int segment) {
        this.segment = segment;
    }

    int segment() {
        return segment;
    }

    /** Turns to the segment that a recovery is on, less the results and draws that its game has already had. */
    void resume(Playthrough play, PendingRecovery rest) {
        follow(rest.from());
        var played = new IndexedTrace(play.recordTraceOnly().trace());
        int made = play.decisions() - rest.decidedAt();
        for (int i = played.segments().size() - 1; i >= 0 && played.decisionsFrom(i) <= made; i--) {
            played.segments().get(i).results().forEach(result -> take(segment, result::equals));
            played.segments().get(i).draws().forEach(drawn -> draws.spend(segment, drawn));
        }
        uses.clear();
    }

    /** The saved result of a call on the current segment, if there is one left. */
    Optional<Value> savedResult(Request request) {
        return take(segment, result -> result.answers(request)).map(HostResult::value);
    }

    /** Says which step the coming calls lead to. */
    void headFor(int step) {
        this.step = step;
    }

    Stream<String> inferences() {
        return Stream.concat(inferences.stream().map(Inference::text), draws.doubts());
    }

    private void infer(String text) {
        inferences.add(new Inference(step, text));
    }

    /** Takes back what a look past a step has used and inferred. */
    void forgetAfter(int step) {
        draws.forgetAfter(step);
        inferences.removeIf(inference -> inference.step() > step);
        while (!uses.isEmpty() && uses.getLast().step() > step) {
            Use use = uses.removeLast();
            use.source().addFirst(use.result());
        }
    }

    @Override
    public Optional<Value> call(Request request) {
        String function = request.function();
        Optional<HostResult> found = take(segment, result -> result.answers(request));
        if (found.isEmpty() && request.resultUsed() && answeredByHost.contains(function)) {
            found = take(segment - 1, result -> result.answers(request))
                    .or(() -> take(segment + 1, result -> result.answers(request)));
            found.ifPresent(result ->
                    infer("The story now calls " + function + " at another point; its saved result was used."));
        }
        Optional<Value> value = found.map(HostResult::value);
        if (value.isPresent() || (found.isPresent() && request.hasStandIn())) {
            return value;
        }
        return unrecorded(request);
    }

    @Override
    public long draw(Draw draw) {
        return draws.draw(draw, segment, step);
    }

    @Override
    public void retractDraw() {
        draws.retractDraw();
    }

    @Override
    public void emit(Effect effect) {}

    private Optional<Value> unrecorded(Request request) {
        boolean hosts = answeredByHost.contains(request.function());
        if (request.hasStandIn() && !hosts) {
            return Optional.empty();
        } else if (!request.resultUsed()) {
            return Optional.of(Value.NULL);
        }
        Optional<Value> live = game == null ? Optional.empty() : game.call(request);
        if (live.isPresent()) {
            return live;
        } else if (request.hasStandIn()) {
            infer("The save has no result for a new call of " + request.function() + "; the story's own was used.");
            return Optional.empty();
        }
        throw new StoryException(
                StoryException.Kind.RUNTIME,
                "The story now needs a result of " + request.function() + ", which this save does not hold."
                        + " Give the story a function of that name to stand in for it.");
    }

    private Optional<HostResult> take(int from, Predicate<HostResult> fits) {
        if (from < 0 || from >= segments.size()) {
            return Optional.empty();
        }
        Deque<HostResult> source = unused.computeIfAbsent(
                from, index -> new ArrayDeque<>(segments.get(index).results()));
        for (Iterator<HostResult> results = source.iterator(); results.hasNext(); ) {
            HostResult result = results.next();
            if (fits.test(result)) {
                results.remove();
                uses.add(new Use(step, result, source));
                return Optional.of(result);
            }
        }
        return Optional.empty();
    }
}
