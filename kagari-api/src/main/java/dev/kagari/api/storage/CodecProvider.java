package dev.kagari.api.storage;

import dev.kagari.api.wiring.Provider;

/** Offers one kind of codec. If all its settings have defaults, its saves stay readable after a wiring drops it. */
public interface CodecProvider extends Provider {
    Codec create(Context context);
}
