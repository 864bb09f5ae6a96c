package dev.kagari.api.storage;

import dev.kagari.api.wiring.Provider;

/** Offers one kind of timing. */
public interface TimingProvider extends Provider {
    Timing create(Context context);
}
