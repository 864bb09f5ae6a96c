package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;
import static java.util.Objects.requireNonNull;

import com.bladecoder.ink.runtime.Container;
import com.bladecoder.ink.runtime.Flow;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StoryState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What ink has done since the end of a line. After the last line of a passage it runs on to the choice or the end and
 * stays there, so this is all that is left of the state at that line.
 *
 * @param lineEnd ink's own copy from there, whose variables and counts are shared with the present
 * @param globals the values that have been replaced since; and the same for the counts, where null stands for none
 */
record LookAhead(
        StoryState lineEnd,
        Map<String, RTObject> globals,
        Map<String, @Nullable Integer> visits,
        Map<String, @Nullable Integer> turns) {

    /** To be called while ink holds its changes apart. */
    static LookAhead of(StoryState lineEnd, Interpreter ink) {
        StoryState now = ink.getState();
        Object patch = requireNonNull(BladeInternals.PATCH.get(now));
        var globals = new HashMap<String, RTObject>();
        Map<String, RTObject> shared = BladeInternals.GLOBALS.get(ink.getVariablesState());
        BladeInternals.PATCH_GLOBALS
                .get(patch)
                .keySet()
                .forEach(name -> globals.put(name, requireNonNull(shared.get(name))));
        return new LookAhead(
                lineEnd,
                globals,
                before(BladeInternals.PATCH_VISITS.get(patch), BladeInternals.VISITS.get(now)),
                before(BladeInternals.PATCH_TURNS.get(patch), BladeInternals.TURNS.get(now)));
    }

    /** A copy of the present state, taken back to the end of the line. */
    InkState undoneIn(InkState state, Interpreter ink) {
        Flow then = BladeInternals.FLOW.get(lineEnd);
        state.globals().putAll(globals);
        visits.forEach((path, count) -> state.visits().compute(path, (same, later) -> count));
        turns.forEach((path, turn) -> state.turns().compute(path, (same, later) -> turn));
        return new InkState(
                state.flows().stream()
                        .map(flow -> flow.name.equals(then.name) ? InkState.copy(then, ink) : flow)
                        .collect(toImmutableList()),
                state.currentFlow(),
                state.globals(),
                new ArrayList<>(BladeInternals.STACK.get(lineEnd)),
                state.visits(),
                state.turns(),
                BladeInternals.TURN.get(lineEnd),
                BladeInternals.SEED.get(lineEnd),
                BladeInternals.DRAWS.get(lineEnd));
    }

    private static Map<String, @Nullable Integer> before(Map<Container, Integer> changed, Map<String, Integer> counts) {
        var old = new HashMap<String, @Nullable Integer>();
        for (Container container : changed.keySet()) {
            String path = container.getPath().toString();
            old.put(path, counts.get(path));
        }
        return old;
    }
}
