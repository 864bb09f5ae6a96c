package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import dev.kagari.api.tooling.ProviderInfo;
import dev.kagari.api.wiring.Part;
import dev.kagari.api.wiring.Provider;
import java.util.Collection;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.SortedMap;
import java.util.TreeMap;

/** The providers of one kind, by name. The order of discovery never decides anything. */
final class ProviderIndex<P extends Provider> {
    private final String kind;
    private final SortedMap<String, P> byName = new TreeMap<>();

    ProviderIndex(String kind, Iterable<P> found) {
        this.kind = kind;
        try {
            for (P provider : found) {
                P other = byName.put(provider.name(), provider);
                if (other != null) {
                    throw new WiringException("Two %s providers are named \"%s\": %s and %s. Remove one of them."
                            .formatted(kind, provider.name(), origin(other), origin(provider)));
                }
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new WiringException("One of the %s providers cannot be loaded: %s. Mend or remove its jar."
                    .formatted(
                            kind, e.getCause() == null ? e.getMessage() : e.getMessage() + " (" + e.getCause() + ")"));
        }
    }

    /** Finds a part's provider and checks its settings. */
    ConfiguredProvider<P> configure(Part<?> part, WiringSource.Written written) {
        P provider = byName.get(part.type());
        if (provider == null) {
            throw written.place()
                    .error(
                            "no %s provider is named \"%s\". Use one of %s, or add its jar to the plugins, the module path or the class path."
                                    .formatted(kind, part.type(), byName.keySet()));
        }
        return new ConfiguredProvider<>(provider, part, written);
    }

    Collection<P> all() {
        return List.copyOf(byName.values());
    }

    List<ProviderInfo> describe() {
        return byName.values().stream()
                .map(provider -> new ProviderInfo(
                        kind, provider.name(), provider.description(), provider.settings(), origin(provider)))
                .toList();
    }

    private static String origin(Object provider) {
        Module module = provider.getClass().getModule();
        return provider.getClass().getName()
                + (module.isNamed() ? " in module " + module.getName() : " on the class path");
    }
}
