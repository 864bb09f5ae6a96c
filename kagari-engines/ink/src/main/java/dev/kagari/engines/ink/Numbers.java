package dev.kagari.engines.ink;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.NativeFunctionCall;
import com.bladecoder.ink.runtime.RTObject;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for five of blade-ink's operators. It compares numbers by reference, so that 300 is not 300 and 0.5 not 0.5,
 * and it cannot round a real.
 */
final class Numbers extends NativeFunctionCall {
    private static final Set<String> MENDED = Set.of("==", "!=", "FLOOR", "CEILING", "INT");

    private final NativeFunctionCall original;

    private Numbers(NativeFunctionCall original) {
        this.original = original;
    }

    static RTObject mended(NativeFunctionCall call) {
        return MENDED.contains(call.getName()) ? new Numbers(call) : call;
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
        Number left = numberIn(operands.get(0));
        Number right = operands.size() == 2 ? numberIn(operands.get(1)) : null;
        if (left != null && right != null) {
            boolean same = (left instanceof Integer && right instanceof Integer)
                    ? left.equals(right)
                    : (left.floatValue() == right.floatValue());
            return AbstractValue.create(getName().equals("==") ? same : !same);
        } else if (left instanceof Float real && operands.size() == 1) {
            if (getName().equals("INT")) {
                return AbstractValue.create(real.intValue());
            }
            return AbstractValue.create((float) (getName().equals("FLOOR") ? Math.floor(real) : Math.ceil(real)));
        }
        return original.call(operands);
    }

    private static @Nullable Number numberIn(RTObject operand) {
        Object value = operand instanceof AbstractValue known ? known.getValueObject() : null;
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        return value instanceof Number number ? number : null;
    }
}
