package dev.kagari.core.wiring;

import dev.kagari.api.Kagari;

/** How {@link Kagari}'s static methods reach core. */
public final class Core implements Kagari.Implementation {
    @Override
    public Kagari.Builder builder() {
        return new KagariBuilder();
    }
}
