package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;

/** Where something was written, such as {@code wiring.yaml:7}; empty for what was written in Java. */
record SourceLocation(String where) {
    static final SourceLocation JAVA = new SourceLocation("");

    /** The problem starts in lower case, as it does after a file and line. */
    WiringException error(String problem) {
        return new WiringException(
                where.isEmpty()
                        ? Character.toUpperCase(problem.charAt(0)) + problem.substring(1)
                        : where + ": " + problem);
    }
}
