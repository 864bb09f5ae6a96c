package dev.kagari.engines.ink;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.InkList;
import com.bladecoder.ink.runtime.NativeFunctionCall;
import com.bladecoder.ink.runtime.RTObject;
import com.bladecoder.ink.runtime.StoryException;
import com.bladecoder.ink.runtime.StoryState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Stands in for ink's three random instructions. blade-ink's own draws follow a pattern, pick list items in hash order,
 * which a snapshot does not keep, and shuffle by a path that any added line shifts. The generator's state lives in
 * ink's state, so a look-ahead undoes it. Saves depend on these exact numbers; docs/ink.md specifies them.
 */
final class Draw extends NativeFunctionCall {
    private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

    @FunctionalInterface
    private interface Rule {
        Object draw(StoryState state, List<Object> arguments) throws Exception;
    }

    private final Turnstile turnstile;
    private final int parameters;
    private final Rule rule;

    private Draw(Turnstile turnstile, int parameters, Rule rule) {
        this.turnstile = turnstile;
        this.parameters = parameters;
        this.rule = rule;
    }

    static Draw number(Turnstile turnstile) {
        return new Draw(turnstile, 2, (state, arguments) -> {
            if (!(arguments.get(0) instanceof Integer min && arguments.get(1) instanceof Integer max && min <= max)) {
                throw new StoryException("RANDOM needs two whole numbers, the smaller first, but got " + arguments);
            }
            return (int) (min + next(state, (long) max - min + 1));
        });
    }

    static Draw listItem(Turnstile turnstile) {
        return new Draw(turnstile, 1, (state, arguments) -> {
            if (!(arguments.get(0) instanceof InkList list)) {
                throw new StoryException("LIST_RANDOM needs a list, but got " + arguments.get(0));
            }
            return list.isEmpty()
                    ? new InkList()
                    : new InkList(InkValues.inOrder(list).get((int) next(state, list.size())));
        });
    }

    static Draw shuffle(Turnstile turnstile, String site) {
        return new Draw(turnstile, 2, (state, arguments) -> {
            int visit = (Integer) arguments.get(0);
            int size = (Integer) arguments.get(1);
            long round = mix(mix(pair(Internals.SEED.get(state), site.hashCode())) + visit / size);
            var unseen = new ArrayList<>(IntStream.range(0, size).boxed().toList());
            for (int turn = 0; turn < visit % size; turn++) {
                unseen.remove((int) below(round + turn, unseen.size()));
            }
            return unseen.get((int) below(round + visit % size, unseen.size()));
        });
    }

    @Override
    public int getNumberOfParameters() {
        return parameters;
    }

    @Override
    public RTObject call(List<RTObject> operands) throws Exception {
        List<Object> arguments = operands.stream()
                .map(operand -> operand instanceof AbstractValue value ? value.getValueObject() : "nothing")
                .toList();
        return AbstractValue.create(rule.draw(turnstile.inside().getState(), arguments));
    }

    private static long next(StoryState state, long bound) {
        int drawn = Internals.DRAWS.get(state);
        Internals.DRAWS.set(state, drawn + 1);
        return below(pair(Internals.SEED.get(state), drawn), bound);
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
