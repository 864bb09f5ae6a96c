package dev.kagari.core.wiring;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.state.Exporter;
import dev.kagari.api.state.HistoryProvider;
import dev.kagari.api.state.Importer;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.storage.CodecProvider;
import dev.kagari.api.storage.TimingProvider;
import dev.kagari.api.storage.TransformProvider;
import dev.kagari.api.story.StoryEngine;
import dev.kagari.api.tooling.ProviderInfo;
import dev.kagari.api.wiring.Provider;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the providers that can be found. Two of one kind and name stop start-up, whether or not they are used. */
record ProviderCatalog(
        ProviderIndex<BackendProvider> backends,
        ProviderIndex<CodecProvider> codecs,
        ProviderIndex<TimingProvider> timings,
        ProviderIndex<TransformProvider> transforms,
        ProviderIndex<HistoryProvider> histories,
        ProviderIndex<Importer> importers,
        ProviderIndex<Exporter> exporters,
        ProviderIndex<StoryEngine> engines) {
    static ProviderCatalog find(@Nullable Path plugins) {
        ClassLoader application = requireNonNull(ProviderCatalog.class.getClassLoader());
        ClassLoader loader = plugins == null ? application : Plugins.load(plugins, application);
        return new ProviderCatalog(
                find("backend", BackendProvider.class, loader),
                find("codec", CodecProvider.class, loader),
                find("timing", TimingProvider.class, loader),
                find("transform", TransformProvider.class, loader),
                find("history", HistoryProvider.class, loader),
                find("importer", Importer.class, loader),
                find("exporter", Exporter.class, loader),
                find("engine", StoryEngine.class, loader));
    }

    List<ProviderInfo> describe() {
        return Stream.of(backends, codecs, timings, transforms, histories, importers, exporters, engines)
                .flatMap(providers -> providers.describe().stream())
                .toList();
    }

    private static <P extends Provider> ProviderIndex<P> find(String kind, Class<P> type, ClassLoader loader) {
        return new ProviderIndex<>(kind, ServiceLoader.load(type, loader));
    }
}
