package dev.kagari.core.wiring;

import dev.kagari.api.WiringException;
import dev.kagari.api.storage.BackendProvider;
import dev.kagari.api.story.StoryEngine;
import java.util.Collection;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The providers of one kind, by name. The order of discovery never decides anything. */
final class Providers<T> {
    private final String kind;
    private final SortedMap<String, T> byName = new TreeMap<>();

    Providers(String kind, Iterable<T> found, Function<T, String> nameOf) {
        this.kind = kind;
        try {
            for (T provider : found) {
                String name = nameOf.apply(provider);
                T other = byName.put(name, provider);
                if (other != null) {
                    throw new WiringException("Two providers of a %s are named \"%s\": %s and %s. Remove one of them."
                            .formatted(kind, name, origin(other), origin(provider)));
                }
            }
        } catch (ServiceConfigurationError e) {
            throw new WiringException(
                    "A provider of a %s cannot be loaded: %s. Mend or remove its jar.".formatted(kind, e.getMessage()));
        }
    }

    static Providers<BackendProvider> backends() {
        return new Providers<>("backend", ServiceLoader.load(BackendProvider.class, loader()), BackendProvider::name);
    }

    static Providers<StoryEngine> engines() {
        return new Providers<>("story engine", ServiceLoader.load(StoryEngine.class, loader()), StoryEngine::name);
    }

    T named(String name) {
        T provider = byName.get(name);
        if (provider == null) {
            throw new WiringException(
                    "No %s is named \"%s\". Use one of %s, or add its jar to the module path or the class path."
                            .formatted(kind, name, byName.keySet()));
        }
        return provider;
    }

    Collection<T> all() {
        return List.copyOf(byName.values());
    }

    private static @Nullable ClassLoader loader() {
        return Providers.class.getClassLoader();
    }

    private static String origin(Object provider) {
        Module module = provider.getClass().getModule();
        return provider.getClass().getName()
                + (module.isNamed() ? " in module " + module.getName() : " on the class path");
    }
}
