package dev.kagari.engines.ink;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Tells the instructions that we put among a story's objects, which all its games share, whose step they are in. */
final class RunningInterpreter {
    private static final ThreadLocal<@Nullable Interpreter> CURRENT = new ThreadLocal<>();

    private RunningInterpreter() {}

    /** Returns the one that ran on this thread before. */
    static @Nullable Interpreter replace(@Nullable Interpreter interpreter) {
        Interpreter before = CURRENT.get();
        CURRENT.set(interpreter);
        return before;
    }

    static Interpreter get() {
        return requireNonNull(CURRENT.get());
    }

    /** For instructions that are also read from outside a step. */
    static @Nullable Interpreter ifAny() {
        return CURRENT.get();
    }
}
