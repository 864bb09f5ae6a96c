package dev.kagari.engines.script.run;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A call in progress. Snapshots share frames, so a machine changes only those that it has made since its last. */
final class CallFrame {
    final Routine routine;
    final @Nullable CallFrame caller;

    /** The memory that this call and those beneath it take, in slots. */
    final int load;

    /** The local variables, and above them the stack. */
    final Object[] slots;

    final Object owner;
    int next;
    int top;

    CallFrame(Routine routine, @Nullable CallFrame caller, Object owner) {
        this(routine, caller, owner, new Object[routine.size]);
        Arrays.fill(slots, Type.NOTHING);
        top = routine.locals;
    }

    private CallFrame(Routine routine, @Nullable CallFrame caller, Object owner, Object[] slots) {
        this.routine = routine;
        this.caller = caller;
        this.load = (caller == null ? 0 : caller.load) + slots.length + Machine.SLOTS_PER_CALL;
        this.owner = owner;
        this.slots = slots;
    }

    @SuppressWarnings("ReferenceEquality")
    CallFrame ownedBy(Object wanted) {
        if (owner == wanted) {
            return this;
        }
        var copy = new CallFrame(routine, caller, wanted, slots.clone());
        copy.next = next;
        copy.top = top;
        return copy;
    }

    void push(Object value) {
        slots[top++] = value;
    }

    Object pop() {
        return slots[--top];
    }

    /** A value of the stack, counting down from 0 at its top. */
    Object peek(int down) {
        return slots[top - 1 - down];
    }
}
