package dev.kagari.api.story;

import dev.kagari.api.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that the host does to a running story. The trace records it, with the step at which it was done. */
public sealed interface Command {
    /** Whether the command leaves the current step. */
    default boolean moves() {
        return this instanceof Jump || this instanceof SwitchFlow;
    }

    /** Sets a global variable. */
    record SetVariable(String name, Value value) implements Command {}

    /** Calls a function of the story. */
    record Call(String function, List<Value> arguments) implements Command {}

    /** Goes to a named part of the story. */
    record Jump(String target, List<Value> arguments) implements Command {}

    /** Makes another flow the current one, and then jumps if there is a jump. The main flow's name is empty. */
    record SwitchFlow(String flow, @Nullable Jump jump) implements Command {}

    /** Forgets a flow that is not the current one. */
    record RemoveFlow(String flow) implements Command {}
}
