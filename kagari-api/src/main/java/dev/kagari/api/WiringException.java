package dev.kagari.api;

/** Kagari was set up in a way that cannot work. The message says what to change. */
public final class WiringException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public WiringException(String message) {
        super(message);
    }
}
