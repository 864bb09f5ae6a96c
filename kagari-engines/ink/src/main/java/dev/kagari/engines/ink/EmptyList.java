package dev.kagari.engines.ink;

import com.bladecoder.ink.runtime.AbstractValue;
import com.bladecoder.ink.runtime.InkList;
import com.bladecoder.ink.runtime.NativeFunctionCall;
import com.bladecoder.ink.runtime.RTObject;
import java.util.List;

/**
 * Stands in for a written {@code ()}, and gives a new list each time. Assigning an empty list writes into it which LIST
 * it belongs to, and all games of a story would share the written one.
 */
final class EmptyList extends NativeFunctionCall {
    private final InkList written;

    private EmptyList(InkList written) {
        this.written = written;
    }

    static RTObject orSame(RTObject item) {
        return item instanceof AbstractValue value && value.getValueObject() instanceof InkList list && list.isEmpty()
                ? new EmptyList(list)
                : item;
    }

    /** None, like the list that it replaces: saves tell a draw by the names in its sum. */
    @Override
    public String getName() {
        return "";
    }

    @Override
    public int getNumberOfParameters() {
        return 0;
    }

    @Override
    public RTObject call(List<RTObject> operands) {
        return AbstractValue.create(new InkList(written));
    }
}
