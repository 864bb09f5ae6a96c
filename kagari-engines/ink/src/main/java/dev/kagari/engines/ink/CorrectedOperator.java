package dev.kagari.engines.ink;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.InkList;
import com.bladecoder.ink.runtime.NativeFunctionCall;
import com.bladecoder.ink.runtime.RTObject;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Stands in for an operator that blade-ink gets wrong for some operands, and leaves the others to it. */
final class CorrectedOperator extends NativeFunctionCall {
    /** Returns null where blade-ink is right. An operator with one operand gets it twice. */
    @FunctionalInterface
    private interface Rule {
        @Nullable
        Object apply(@Nullable Object left, @Nullable Object right);
    }

    private final NativeFunctionCall original;
    private final Rule rule;

    private CorrectedOperator(NativeFunctionCall original, Rule rule) {
        this.original = original;
        this.rule = rule;
    }

    static RTObject of(NativeFunctionCall call) {
        Rule rule = ruleFor(call.getName());
        return rule == null ? call : new CorrectedOperator(call, rule);
    }

    @Override
    public String getName() {
        return original.getName();
    }

    @Override
    public int getNumberOfParameters() {
        return original.getNumberOfParameters();
    }

    @Override
    public RTObject call(List<RTObject> operands) throws Exception {
        Object left = valueOf(operands.get(0));
        Object right = valueOf(operands.get(operands.size() - 1));
        // Beside a string, a real is turned into text.
        if (left instanceof Float real && right instanceof String) {
            return original.call(List.of(AbstractValue.create(ValueText.of(real)), operands.get(1)));
        } else if (left instanceof String && right instanceof Float real) {
            return original.call(List.of(operands.get(0), AbstractValue.create(ValueText.of(real))));
        }
        Object result = rule.apply(left, right);
        return result == null ? original.call(operands) : AbstractValue.create(result);
    }

    private static @Nullable Rule ruleFor(String operator) {
        return switch (operator) {
            // blade-ink compares numbers by reference, so that 300 is not 300.
            case "==" -> (left, right) -> compare(left, right, true);
            case "!=" -> (left, right) -> compare(left, right, false);
            // These three are here for a real beside a string. The common sum is spared blade-ink's coercions.
            case "+" -> (left, right) -> left instanceof Integer a && right instanceof Integer b ? a + b : null;
            case "?", "!?" -> (left, right) -> null;
            case "FLOAT" -> (value, same) -> numberIn(value) instanceof Integer whole ? whole.floatValue() : null;
            case "INT" -> (value, same) -> value instanceof Float real ? real.intValue() : null;
            case "FLOOR" -> (value, same) -> value instanceof Float real ? (float) Math.floor(real) : null;
            case "CEILING" -> (value, same) -> value instanceof Float real ? (float) Math.ceil(real) : null;
            case "!" -> (value, same) -> value instanceof InkList list ? Integer.valueOf(list.isEmpty() ? 1 : 0) : null;
            case "<=" ->
                (left, right) -> left instanceof InkList a && right instanceof InkList b ? a.lessThanOrEquals(b) : null;
            case "LIST_MIN" ->
                onList(list -> firstWithValue(list, list.getMinItem().getValue()));
            case "LIST_MAX" ->
                onList(list -> firstWithValue(list, list.getMaxItem().getValue()));
            default -> null;
        };
    }

    private static @Nullable Boolean compare(@Nullable Object left, @Nullable Object right, boolean wantsEqual) {
        Number a = numberIn(left);
        Number b = numberIn(right);
        if (a == null || b == null) {
            return null;
        }
        boolean equal = (a instanceof Integer && b instanceof Integer)
                ? a.intValue() == b.intValue()
                : a.floatValue() == b.floatValue();
        return equal == wantsEqual;
    }

    private static Rule onList(UnaryOperator<InkList> operation) {
        return (value, same) -> value instanceof InkList list ? operation.apply(list) : null;
    }

    /** blade-ink settles a tie in hash order, which a snapshot does not keep. */
    private static InkList firstWithValue(InkList list, int value) {
        return list.entrySet().stream()
                .filter(item -> item.getValue() == value)
                .min(ValueText.ITEM_ORDER)
                .map(InkList::new)
                .orElseGet(InkList::new);
    }

    private static @Nullable Object valueOf(RTObject operand) {
        return operand instanceof AbstractValue value ? value.getValueObject() : null;
    }

    private static @Nullable Number numberIn(@Nullable Object value) {
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        return value instanceof Number number ? number : null;
    }
}
