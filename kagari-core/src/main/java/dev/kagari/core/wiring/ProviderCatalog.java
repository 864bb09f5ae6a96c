package dev.kagari.core.wiring;

import static java.util.Objects.requireNonNull;

import dev.kagari.api.state.Exporter;
import dev.kagari.api.state.Importer;
import dev.kagari.api.story.StoryEngine;
import dev.kagari.api.tooling.Bindings;
import dev.kagari.api.tooling.PartKind;
import dev.kagari.api.tooling.ProviderInfo;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Provider;
import dev.kagari.core.engine.StoryEngines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** All the providers and parts that a wiring can name. Two providers of one kind and name stop start-up, used or not. */
final class ProviderCatalog {
    /** Stands for an object of the deployer's, which has no settings. */
    private record Named(String name) implements Provider {}

    final ProviderIndex<Importer> importers;
    final ProviderIndex<Exporter> exporters;
    final ProviderIndex<StoryEngine> engines;
    private final Map<PartKind<?, ?>, ProviderIndex<?>> parts = new LinkedHashMap<>();
    private final Bindings bindings;

    ProviderCatalog(ClassLoader loader, Bindings bindings) {
        this.bindings = bindings;
        PartKind.ALL.forEach(kind -> parts.put(kind, find(kind.name(), kind.providerType(), loader)));
        importers = find("importer", Importer.class, loader);
        exporters = find("exporter", Exporter.class, loader);
        engines = find("engine", StoryEngine.class, loader);
    }

    @SuppressWarnings("unchecked") // Each index was made for its kind.
    <P extends Provider> ProviderIndex<P> providersOf(PartKind<P, ?> kind) {
        return (ProviderIndex<P>) requireNonNull(parts.get(kind));
    }

    StoryEngines storyEngines() {
        return new StoryEngines(engines.byName().values());
    }

    /** Finds what makes a part, and checks its settings. */
    <P extends Provider, T> Component<T> configure(PartKind<P, T> kind, Part<T> part, WiringSource.Written written) {
        T object = part.object();
        // A backend is bound under its store's name, since two stores of one type are not one backend.
        boolean isBackend = kind.equals(PartKind.BACKEND);
        Map<String, Supplier<T>> bound = isBackend ? Map.of() : bindings.parts(kind.type());
        Supplier<T> binding = bound.get(part.type());
        if (object != null) {
            return ownObject(part, written, Component.Origin.OBJECT, () -> object);
        } else if (binding != null) {
            // A preset or a file may have settings for the provider that the binding replaces.
            boolean replaces = providersOf(kind).byName().containsKey(part.type());
            return ownObject(replaces ? Part.of(part.type()) : part, written, Component.Origin.BOUND, binding);
        }
        P provider = providersOf(kind)
                .named(part.type(), written.place(), isBackend ? List.of(SyncedSettings.TYPE) : bound.keySet());
        boolean isBound = bindings.providers(kind.providerType()).contains(provider);
        return new Component<>(
                provider,
                isBound ? Component.Origin.BOUND_PROVIDER : Component.Origin.PROVIDER,
                context -> kind.factory().create(provider, context),
                part,
                written);
    }

    static <T> Component<T> ownObject(
            Part<T> part, WiringSource.Written written, Component.Origin origin, Supplier<T> object) {
        return new Component<>(new Named(part.type()), origin, context -> object.get(), part, written);
    }

    /** By kind, and then by name. */
    List<ProviderInfo> describe() {
        var all = new ArrayList<>(providersOf(PartKind.BACKEND).describe());
        all.add(ProviderIndex.describe(PartKind.BACKEND.name(), new SyncedSettings()));
        all.sort(Comparator.comparing(ProviderInfo::name));
        Stream.concat(parts.values().stream().skip(1), Stream.of(importers, exporters, engines))
                .forEach(index -> all.addAll(index.describe()));
        return all;
    }

    private <P extends Provider> ProviderIndex<P> find(String kind, Class<P> type, ClassLoader loader) {
        return new ProviderIndex<>(kind, ServiceLoader.load(type, loader)).with(bindings.providers(type));
    }
}
