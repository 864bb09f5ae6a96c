package dev.kagari.engines.narraleaf;

import dev.kagari.api.wiring.Provider;
import dev.kagari.api.wiring.Setting;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The context of an exporter that is given these settings. */
record Settings(Map<String, String> given) implements Provider.Context {
    @Override
    public <T> T get(Setting<T> setting) {
        return setting.parse(given.get(setting.name()));
    }

    @Override
    public Path dataFolder() {
        throw new AssertionError("An export needs no folder.");
    }

    @Override
    public String name() {
        return "export";
    }

    @Override
    public <T> Optional<T> host(Class<T> type) {
        return Optional.empty();
    }
}
