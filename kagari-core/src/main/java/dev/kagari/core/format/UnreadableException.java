package dev.kagari.core.format;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.Divergence;

/** Bytes are not what this version of Kagari writes. */
public final class UnreadableException extends Exception {
    private static final long serialVersionUID = 1L;

    private final Divergence.Unreadable.Reason reason;

    public UnreadableException(Divergence.Unreadable.Reason reason, String detail) {
        super(detail);
        this.reason = reason;
    }

    static UnreadableException damaged(String detail) {
        return new UnreadableException(Divergence.Unreadable.Reason.DAMAGED, detail);
    }

    public Divergence.Unreadable problem() {
        return new Divergence.Unreadable(reason, requireNonNull(getMessage()));
    }
}
