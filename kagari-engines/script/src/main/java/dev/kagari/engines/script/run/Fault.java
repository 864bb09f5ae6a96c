package dev.kagari.engines.script.run;

/** A runtime error, before it is known where in the script it happened. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Fault(String message) {
        super(message, null, false, false);
    }
}
