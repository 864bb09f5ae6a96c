package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.WiringException;
import dev.kagari.api.tooling.ProviderInfo;
import dev.kagari.api.wiring.Provider;
import dev.kagari.core.util.Lists;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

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
                    throw new WiringException(String.format(
                            "Two %s providers are named \"%s\": %s and %s. Remove one of them.",
                            kind, provider.name(), origin(other), origin(provider)));
                }
            }
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new WiringException(String.format(
                    "One of the %s providers cannot be loaded: %s. Mend or remove its jar.",
                    kind, e.getCause() == null ? e.getMessage() : e.getMessage() + " (" + e.getCause() + ")"));
        }
    }

    /** With more providers, which replace those of the same name. */
    ProviderIndex<P> with(List<P> others) {
        var all = new TreeMap<>(byName);
        all.putAll(new ProviderIndex<>(kind, others).byName);
        return new ProviderIndex<>(kind, all.values());
    }

    /** {@code otherNames} are those that a wiring may use besides the providers'. */
    P named(String name, SourceLocation place, Collection<String> otherNames) {
        P provider = byName.get(name);
        if (provider == null) {
            throw place.error(String.format(
                    "no %s provider is named \"%s\". Use one of %s, or add its jar to the plugins, the module path or the class path. A bound part needs its --module.",
                    kind, name, new TreeSet<>(Lists.concat(byName.keySet(), otherNames))));
        }
        return provider;
    }

    Map<String, P> byName() {
        return Collections.unmodifiableMap(byName);
    }

    List<ProviderInfo> describe() {
        return byName.values().stream()
                .map(provider -> describe(kind, provider))
                .collect(toImmutableList());
    }

    static ProviderInfo describe(String kind, Provider provider) {
        return new ProviderInfo(kind, provider.name(), provider.description(), provider.settings(), origin(provider));
    }

    private static String origin(Object provider) {
        String module = moduleOf(provider.getClass());
        return provider.getClass().getName() + (module == null ? " on the class path" : " in module " + module);
    }

    /** By reflection, since Android has no modules. */
    private static @Nullable String moduleOf(Class<?> type) {
        try {
            Object module = Class.class.getMethod("getModule").invoke(type);
            return (String) module.getClass().getMethod("getName").invoke(module);
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }
}
