package dev.kagari.engines.ink;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.InkList;
import com.bladecoder.ink.runtime.NativeFunctionCall;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StoryException;
import com.bladecoder.ink.runtime.StoryState;
import dev.kagari.api.story.Draw;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Stands in for ink's three random instructions. blade-ink's own draws follow a pattern, pick list items in hash order,
 * which a snapshot does not keep, and shuffle by a path that any added line shifts. The generator's state lives in
 * ink's state, so a look-ahead undoes it. Saves depend on these exact numbers; docs/ink.md specifies them.
 */
final class RandomInstruction extends NativeFunctionCall {
    private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

    @FunctionalInterface
    private interface Rule {
        Object draw(StoryState state, List<Object> arguments, Outcomes outcomes) throws Exception;
    }

    /** Lets the trace have the last word on an outcome. */
    @FunctionalInterface
    private interface Outcomes {
        int record(int least, int most, long outcome, List<String> labels);
    }

    private final String place;
    private final Draw.Id id;
    private final int parameters;
    private final Rule rule;

    private RandomInstruction(String place, Draw.Id id, int parameters, Rule rule) {
        this.place = place;
        this.id = id;
        this.parameters = parameters;
        this.rule = rule;
    }

    static RandomInstruction number(String place, Draw.Id id) {
        return new RandomInstruction(place, id, 2, (state, arguments, outcomes) -> {
            if (!(arguments.get(0) instanceof Integer min && arguments.get(1) instanceof Integer max && min <= max)) {
                throw new StoryException("RANDOM needs two whole numbers, the smaller first, but got " + arguments);
            }
            return outcomes.record(min, max, min + next(state, (long) max - min + 1), List.of());
        });
    }

    static RandomInstruction listItem(String place, Draw.Id id) {
        return new RandomInstruction(place, id, 1, (state, arguments, outcomes) -> {
            if (!(arguments.get(0) instanceof InkList list)) {
                throw new StoryException("LIST_RANDOM needs a list, but got " + arguments.get(0));
            }
            if (list.isEmpty()) {
                return new InkList();
            }
            var items = InkValues.inOrder(list);
            List<String> names =
                    items.stream().map(item -> item.getKey().getItemName()).collect(toImmutableList());
            return new InkList(items.get(outcomes.record(0, items.size() - 1, next(state, items.size()), names)));
        });
    }

    static RandomInstruction shuffle(String place, List<String> labels, int number) {
        var id = new Draw.Id('s', Integer.toString(labels.size()), AuthoredText.code(labels.toString()));
        String site = place + "#" + number;
        return new RandomInstruction(place, id, 2, (state, arguments, outcomes) -> {
            int visit = (Integer) arguments.get(0);
            int size = (Integer) arguments.get(1);
            long round = mix(mix(pair(BladeInternals.SEED.get(state), site.hashCode())) + visit / size);
            var unseen = new ArrayList<>(IntStream.range(0, size).boxed().collect(toImmutableList()));
            for (int turn = 0; turn < visit % size; turn++) {
                unseen.remove((int) below(round + turn, unseen.size()));
            }
            return outcomes.record(
                    0,
                    size - 1,
                    unseen.get((int) below(round + visit % size, unseen.size())),
                    labels.size() == size ? labels : List.of());
        });
    }

    Draw.Id id() {
        return id;
    }

    @Override
    public int getNumberOfParameters() {
        return parameters;
    }

    @Override
    public RTObject call(List<RTObject> operands) throws Exception {
        List<Object> arguments = operands.stream()
                .map(operand -> operand instanceof AbstractValue value ? value.getValueObject() : "nothing")
                .collect(toImmutableList());
        Interpreter ink = RunningInterpreter.get();
        return AbstractValue.create(rule.draw(ink.getState(), arguments, (least, most, outcome, labels) ->
                (int) ink.draw(new Draw(place, id, least, most, outcome, labels, ink.callers()))));
    }

    private static long next(StoryState state, long bound) {
        int drawn = BladeInternals.DRAWS.get(state);
        BladeInternals.DRAWS.set(state, drawn + 1);
        return below(pair(BladeInternals.SEED.get(state), drawn), bound);
    }

    private static long pair(int high, int low) {
        return (long) high << 32 | Integer.toUnsignedLong(low);
    }

    private static long below(long key, long bound) {
        return Long.remainderUnsigned(mix(key), bound);
    }

    /** Output number {@code n} of SplitMix64 with seed 0. */
    private static long mix(long n) {
        long z = (n + 1) * GOLDEN_GAMMA;
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
