package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import dev.kagari.api.state.Exporter;
import dev.kagari.api.state.Importer;
import dev.kagari.api.wiring.Part;
import dev.kagari.core.engine.StoryEngines;
import dev.kagari.core.exchange.ForeignFormats;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The importers and exporters that have been found. */
record CatalogFormats(ProviderCatalog catalog, HostContext host) implements ForeignFormats {
    @Override
    public Collection<Importer> importers() {
        return catalog.importers.byName().values();
    }

    @Override
    public StoryEngines engines() {
        return catalog.storyEngines();
    }

    @Override
    public Writing exporter(String name, Map<String, String> settings) {
        try {
            Exporter exporter = catalog.exporters.named(name, SourceLocation.JAVA, List.of());
            var part = new Part<Writing>(name, settings, null);
            return new Component<>(
                            exporter,
                            Component.Origin.PROVIDER,
                            context -> new Writing(exporter, context),
                            part,
                            WiringSource.Written.inJava(part))
                    .create(host);
        } catch (WiringException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }
}
