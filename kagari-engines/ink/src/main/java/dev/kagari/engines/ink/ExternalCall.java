package dev.kagari.engines.ink;

import com.bladecoder.ink.runtime.Divert;

/** A call of an {@code EXTERNAL} function, which decides only as it runs whether the host or the story answers it. */
final class ExternalCall extends Divert {
    private final String function;
    private final boolean resultUsed;

    ExternalCall(String function, int arguments, boolean resultUsed) {
        this.function = function;
        this.resultUsed = resultUsed;
        setExternal(true);
        setExternalArgs(arguments);
    }

    String function() {
        return function;
    }

    /** blade-ink asks for the name once each time that it carries out the call. */
    @Override
    public String getTargetPathString() throws Exception {
        return RunningInterpreter.get().route(function, getExternalArgs(), resultUsed);
    }
}
