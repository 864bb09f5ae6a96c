package dev.kagari.examples.studio;

import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.wiring.Setting;
import java.io.IOException;
import java.util.List;

/** Offers another provider's backend, with each change noted in {@code audit.log} in the data folder. */
record AuditedProvider(BackendProvider inner) implements BackendProvider {
    @Override
    public String name() {
        return "audited";
    }

    @Override
    public List<Setting<?>> settings() {
        return inner.settings();
    }

    @Override
    public Backend open(Context context) throws IOException {
        return new AuditedBackend(inner.open(context), context.dataFolder().resolve("audit.log"));
    }
}
