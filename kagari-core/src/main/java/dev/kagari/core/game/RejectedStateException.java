package dev.kagari.core.game;

import dev.kagari.api.Divergence;

/** The game's own code failed on a moment, and everything is as it was. */
final class RejectedStateException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    private final String where;

    RejectedStateException(String where, Throwable cause) {
        super("The game is as it was: " + where + " failed. " + cause, cause);
        this.where = where;
    }

    Divergence divergence() {
        return new Divergence.Rejected(where, String.valueOf(getCause()));
    }
}
