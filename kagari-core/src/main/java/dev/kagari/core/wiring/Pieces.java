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
import dev.kagari.core.exchange.Formats;
import dev.kagari.core.format.Codecs;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/** Makes the providers' objects that hold no resources: timings, transforms, codecs and the history strategy. */
record Pieces(Catalog catalog, Surroundings surroundings) implements Formats {
    Timing timing(Configured<TimingProvider> timing) {
        return timing.create(surroundings, TimingProvider::create);
    }

    Transform transform(Configured<TransformProvider> transform) {
        return transform.create(surroundings, TransformProvider::create);
    }

    HistoryStrategy strategy(Plan plan) {
        return plan.strategy.create(surroundings, HistoryProvider::create);
    }

    Codecs codecs(Plan.Site site) {
        return new Codecs(
                site.codecs().stream()
                        .map(codec -> new Codecs.Named(
                                codec.provider().name(), codec.create(surroundings, CodecProvider::create)))
                        .toList(),
                this::spareCodec);
    }

    /** Makes each once, so that a provider that refuses its settings does so before any storage is opened. */
    void tryOut(Plan plan) {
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
    public Formats.Writing exporter(String name, Map<String, String> settings) {
        try {
            Configured<Exporter> exporter = configure(catalog.exporters(), new Part<>(name, settings));
            return new Formats.Writing(exporter.provider(), exporter.context(name, surroundings));
        } catch (WiringException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private void tryOut(Plan.Node node) {
        if (node instanceof Plan.Timed timed) {
            timing(timed.timing());
            tryOut(timed.next());
        } else if (node instanceof Plan.Transformed transformed) {
            transform(transformed.transform());
            tryOut(transformed.next());
        } else if (node instanceof Plan.Tee tee) {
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

    private static <P extends Provider> Configured<P> configure(Providers<P> providers, Part<?> part) {
        return providers.configure(part, Source.Written.inJava(part));
    }
}
