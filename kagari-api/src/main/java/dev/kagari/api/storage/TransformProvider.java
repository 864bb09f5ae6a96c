package dev.kagari.api.storage;

import dev.kagari.api.wiring.Provider;

/** Offers one kind of transform. */
public interface TransformProvider extends Provider {
    Transform create(Context context);
}
