package dev.kagari.api.state;

import dev.kagari.api.wiring.Provider;

/** Offers one history strategy. */
public interface HistoryProvider extends Provider {
    HistoryStrategy create(Context context);
}
