package dev.kagari.core.replay;

import dev.kagari.api.Divergence;

/** Carries a divergence out of a replay. */
final class DivergenceException extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient Divergence divergence;

    DivergenceException(Divergence divergence) {
        super(null, null, false, false);
        this.divergence = divergence;
    }

    Divergence divergence() {
        return divergence;
    }
}
