package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import dev.kagari.api.state.Exporter;
import dev.kagari.api.state.HistoryProvider;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.state.Importer;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.CodecProvider;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.TimingProvider;
import dev.kagari.api.storage.Transform;
import dev.kagari.api.storage.TransformProvider;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Provider;
import dev.kagari.core.exchange.ForeignFormats;
import dev.kagari.core.format.Codecs;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/** Makes the providers' objects that hold no resources: timings, transforms, codecs and the history strategy. */
record ComponentFactory(ProviderCatalog catalog, HostContext surroundings) implements ForeignFormats {
    Timing timing(ConfiguredProvider<TimingProvider> timing) {
        return timing.create(surroundings, TimingProvider::create);
    }

    Transform transform(ConfiguredProvider<TransformProvider> transform) {
        return transform.create(surroundings, TransformProvider::create);
    }

    HistoryStrategy strategy(WiringPlan plan) {
        return plan.strategy.create(surroundings, HistoryProvider::create);
    }

    Codecs codecs(WiringPlan.Site site) {
        return new Codecs(
                site.codecs().stream()
                        .map(codec -> new Codecs.Named(
                                codec.provider().name(), codec.create(surroundings, CodecProvider::create)))
                        .toList(),
                this::spareCodec);
    }

    /** Makes each once, so that a provider that refuses its settings does so before any storage is opened. */
    void tryOut(WiringPlan plan) {
        tryOut(plan.autosave);
        plan.manualTransforms.forEach(this::transform);
        plan.sites.values().forEach(this::codecs);
        strategy(plan);
    }

    @Override
    public Collection<Importer> importers() {
        return catalog.importers().all();
    }

    @Override
    public ForeignFormats.Writing exporter(String name, Map<String, String> settings) {
        try {
            ConfiguredProvider<Exporter> exporter = configure(catalog.exporters(), new Part<>(name, settings));
            return new ForeignFormats.Writing(exporter.provider(), exporter.context(name, surroundings));
        } catch (WiringException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private void tryOut(WiringPlan.Node node) {
        if (node instanceof WiringPlan.Timed timed) {
            timing(timed.timing());
            tryOut(timed.next());
        } else if (node instanceof WiringPlan.Transformed transformed) {
            transform(transformed.transform());
            tryOut(transformed.next());
        } else if (node instanceof WiringPlan.Tee tee) {
            tee.branches().forEach(this::tryOut);
        }
    }

    private Optional<Codec> spareCodec(String name) {
        try {
            return Optional.of(configure(catalog.codecs(), Part.of(name)).create(surroundings, CodecProvider::create));
        } catch (WiringException e) {
            return Optional.empty();
        }
    }

    private static <P extends Provider> ConfiguredProvider<P> configure(ProviderIndex<P> providers, Part<?> part) {
        return providers.configure(part, WiringSource.Written.inJava(part));
    }
}
